//! One source file, parsed and analysed, from which any function's bytecode can be generated.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::limits::{DEPTH, Refusal, with_stack_for};
use super::text::Text;
use super::tree::{FunctionId, Name, Span, Tree};
use super::{order, parse};
use crate::bytecode::Version;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceKind {
    Script,
    /// The body of a function of `exports`, `require`, `module`, `__filename` and `__dirname`.
    CommonJs,
    Module,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub kind: SourceKind,
    /// If the text is not valid as `kind` but is as a module, it is one, as Node decides.
    pub detect_module: bool,
    pub typescript: bool,
    /// One of [`Script::VERSIONS`].
    pub version: Version,
}

/// The first reason that a source does not compile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {message}")]
pub struct SourceError {
    pub message: String,
    pub span: Span,
    /// From 1.
    pub line: u32,
    /// From 1, in UTF-16 code units.
    pub column: u32,
}

pub struct Script {
    pub tree: Tree,
    /// What it turned out to be.
    pub kind: SourceKind,
    pub version: Version,
    order: OnceLock<Vec<FunctionId>>,
    /// Where each line begins.
    lines: Vec<u32>,
}

impl Script {
    /// The releases whose bytecode can be generated.
    pub const VERSIONS: [Version; 4] =
        [Version::V11_3, Version::V12_4, Version::V13_6, Version::V14_6];

    pub fn new(source: &str, settings: Settings) -> Result<Self, SourceError> {
        parse::check_size(source).map_err(|refusal| locate(refusal, &Text::new("")))?;
        let text = Text::new(source);
        let parsed = with_stack_for(DEPTH, || parse::parse(&text, settings));
        let (tree, kind) = parsed.map_err(|refusal| locate(refusal, &text))?;
        let order = OnceLock::new();
        Ok(Self { tree, kind, version: settings.version, order, lines: text.lines })
    }

    /// Every function, in the order that V8 prints them when it compiles them all at once.
    pub fn functions(&self) -> &[FunctionId] {
        self.order
            .get_or_init(|| with_stack_for(self.tree.depth, || order::print_order(&self.tree)))
    }

    /// As V8 prints it: its own name, or else the inferred one. It may be empty.
    pub fn name(&self, function: FunctionId) -> Cow<'_, str> {
        let function = &self.tree[function];
        let own = function.name.filter(|&name| name != Name::EMPTY);
        self.tree.names.text(own.unwrap_or(function.inferred_name))
    }

    /// The function that holds the file's own top-level code.
    pub fn top_level(&self) -> FunctionId {
        FunctionId::new(usize::from(self.kind == SourceKind::CommonJs))
    }

    /// The innermost function whose text has this offset, or ends at it.
    pub fn function_at(&self, offset: u32) -> FunctionId {
        let functions = self.tree.functions.iter_enumerated().rev();
        functions
            .filter(|(_, function)| !function.span.is_empty())
            .filter(|(_, function)| (function.span.start..=function.span.end).contains(&offset))
            .min_by_key(|(_, function)| function.span.end - function.span.start)
            .map_or(self.top_level(), |(id, _)| id)
    }

    /// The line of an offset, from 1.
    pub fn line_of(&self, offset: u32) -> u32 {
        self.lines.partition_point(|&start| start <= offset) as u32
    }
}

fn locate(Refusal { bytes, message }: Refusal, text: &Text) -> SourceError {
    let span = text.span(bytes);
    let line = text.lines.partition_point(|&start| start <= span.start);
    SourceError { message, span, line: line as u32, column: span.start - text.lines[line - 1] + 1 }
}
