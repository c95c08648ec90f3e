//! oxc reads the text and finds its early errors; `lower` and `scopes` make our tree from its one.

use oxc_allocator::Allocator;
use oxc_diagnostics::{Diagnostics, OxcDiagnostic};
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::SemanticBuilder;
use oxc_span::{SourceType, Span as Bytes};

use super::dialect::ParserDialect;
use super::limits::{self, Refusal};
use super::scopes::Binder;
use super::text::Text;
use super::tree::{Tree, VariableKind};
use super::{Settings, SourceKind, lower, nesting};

/// To overrule an error takes a search, so no more than these are looked at.
const ERRORS_COMPARED: usize = 1000;

pub fn parse(text: &Text, settings: Settings) -> Result<(Tree, SourceKind), Refusal> {
    nesting::check(text, settings.typescript)?;
    let first = match parse_as(text, settings) {
        Ok(tree) => return Ok((tree, settings.kind)),
        Err(refusal) if !settings.detect_module || settings.kind == SourceKind::Module => {
            return Err(refusal);
        }
        Err(refusal) => refusal,
    };
    let kind = SourceKind::Module;
    match parse_as(text, Settings { kind, ..settings }) {
        Ok(tree) => Ok((tree, kind)),
        // The reading that got further is the likelier to be the one that was meant.
        Err(second) => Err(if second.bytes.start > first.bytes.start { second } else { first }),
    }
}

pub fn check_size(source: &str) -> Result<(), Refusal> {
    if source.len() <= limits::SOURCE_BYTES {
        return Ok(());
    }
    let message = format!("The source is over the limit of {} MiB", limits::SOURCE_BYTES >> 20);
    Err(Refusal { bytes: Bytes::default(), message })
}

fn parse_as(text: &Text, settings: Settings) -> Result<Tree, Refusal> {
    let dialect = ParserDialect::of(settings.version);
    let source_type = match settings.kind {
        SourceKind::Script => SourceType::script(),
        SourceKind::CommonJs => SourceType::cjs(),
        SourceKind::Module => SourceType::mjs(),
    };
    let options = ParseOptions {
        parse_regular_expression: true,
        allow_v8_intrinsics: true,
        ..ParseOptions::default()
    };
    let allocator = Allocator::default();
    let parser =
        Parser::new(&allocator, text.source, source_type.with_typescript(settings.typescript));
    let parsed = parser.with_options(options).parse();
    first_error(&parsed.diagnostics, &|_| false)?;
    let (mut tree, binder) = lower::lower(&parsed.program, text, settings.kind, dialect)?;
    let checked = SemanticBuilder::new_compiler().build(&parsed.program);
    let overruled = |error: &_| is_mistaken(error, text, &tree, &binder, settings.typescript);
    first_error(&checked.diagnostics, &overruled)?;
    binder.finish(&mut tree, dialect);
    Ok(tree)
}

/// oxc finds some errors in valid programs.
fn is_mistaken(
    error: &OxcDiagnostic,
    text: &Text,
    tree: &Tree,
    binder: &Binder,
    typescript: bool,
) -> bool {
    match &error.labels[..] {
        // Node strips types without checking them.
        _ if typescript && error.code.scope.as_deref() == Some("TS") => true,
        [first, second] if error.message.ends_with("has already been declared") => {
            let (first, second) = (text.position(first.offset()), text.offset(second.offset()));
            match tree.variables.iter().find(|it| it.position == first) {
                // `{ function f() {} } let f;`, where the function is simply not hoisted.
                Some(it) => {
                    it.kind == VariableKind::SloppyBlockFunction
                        && second >= tree[it.scope].span.end
                }
                // Two types, or two members of a class.
                None => typescript && error.message.starts_with("Identifier"),
            }
        }
        // `[a = arguments] = b`, and any other mention inside a pattern.
        [name] if error.message.starts_with("Cannot assign to '") => {
            let position = text.position(name.offset());
            binder.uses.iter().any(|it| !it.is_assigned && tree[it.expression].position == position)
        }
        _ => false,
    }
}

fn first_error(
    diagnostics: &Diagnostics,
    overruled: &dyn Fn(&OxcDiagnostic) -> bool,
) -> Result<(), Refusal> {
    let refusals =
        diagnostics.errors().take(ERRORS_COMPARED).filter(|error| !overruled(error)).map(|error| {
            // With no primary label, the last is the culprit, and the others are what it conflicts with.
            let label = error.labels.iter().max_by_key(|label| (label.primary(), label.offset()));
            (label.map_or(Bytes::default(), |label| label.span()), error)
        });
    match refusals.min_by_key(|(bytes, _)| bytes.start) {
        Some((bytes, error)) => Err(Refusal { bytes, message: error.message.to_string() }),
        None => Ok(()),
    }
}
