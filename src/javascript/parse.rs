//! oxc reads the text and finds its early errors; `lower` and `scopes` make our tree from its one.

use oxc_allocator::Allocator;
use oxc_diagnostics::{Diagnostics, OxcDiagnostic};
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::{SemanticBuilder, Stats};
use oxc_span::{SourceType, Span as Bytes};

use super::dialect::ParserDialect;
use super::limits::{self, Refusal};
use super::scopes::Binder;
use super::text::Text;
use super::tree::Tree;
use super::{Settings, SourceKind, lower, nesting, pages};

/// To overrule an error takes a search, so no more than these are looked at.
const ERRORS_COMPARED: usize = 1000;
/// What oxc's tree takes for usual code. An arena that grows to that by doubling takes up to twice it.
const TREE_BYTES_PER_BYTE: usize = 10;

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
    let allocator = Allocator::with_capacity(text.source.len() * TREE_BYTES_PER_BYTE);
    pages::enlarge_for_arena(&allocator);
    let parser =
        Parser::new(&allocator, text.source, source_type.with_typescript(settings.typescript));
    let mut parsed = parser.with_options(options).parse();
    // `lower` knows what each release makes of it.
    let is_new_import = |error: &OxcDiagnostic| error.message.ends_with("new with dynamic import");
    first_error(&parsed.diagnostics, &is_new_import).map_err(|refusal| explain(refusal, text))?;
    let (mut tree, binder, mut doubts) =
        lower::lower(&parsed.program, text, settings.kind, dialect)?;
    if !settings.typescript {
        doubts.remove_other_statements(&mut parsed.program);
    }
    if doubts.has_private_uses {
        lower::hide_private_uses(&mut parsed.program, &allocator);
    }
    // Without sizes for its tables, oxc would take another walk to count them.
    let sizes = Stats::default();
    let checked = SemanticBuilder::new_compiler().with_stats(sizes).build(&parsed.program);
    let overruled = |error: &_| is_mistaken(error, text, &tree, &binder, settings.typescript);
    first_error(&checked.diagnostics, &overruled)?;
    binder.finish(&mut tree, dialect);
    Ok(tree)
}

/// oxc cannot parse an assignment to a call, which V8 compiles for the sake of old web pages.
fn explain(mut refusal: Refusal, text: &Text) -> Refusal {
    let ends_like_call = text.byte(refusal.bytes.end.wrapping_sub(1)) == b')';
    if ends_like_call && refusal.message == "Cannot assign to this expression" {
        refusal.message += ". V8 would accept a call as the target of `=`, and throw when it runs";
    }
    refusal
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
        // Twice in one object.
        _ if error.message.contains("`__proto__`") => false,
        // `lower` has found those of variables. A private method may follow its overloads.
        [first, _] if error.message.starts_with("Identifier") => {
            let position = text.position(first.offset());
            text.byte(first.offset()) != b'#'
                || typescript && !tree.variables.iter().any(|it| it.position == position)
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
