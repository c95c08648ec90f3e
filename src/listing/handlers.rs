//! The handler table: which ranges of instructions are inside a `try`, and where each one throws to.

use std::cmp::Reverse;

use super::diagnostic::Report;
use super::draft::{CAUGHT, Draft, HandlerRow};
use super::line::Span;
use super::places::Places;
use crate::bytecode::{Function, Handler, InstructionId, MAX_NESTING, Opcode, Register, Version};

/// Fills `function.handlers`, outer first, and returns where each is written.
pub fn resolve<'a>(
    draft: &Draft<'a>,
    spelling: Version,
    places: &mut Places<'_, 'a>,
    function: &mut Function,
    report: &mut Report,
) -> Vec<Span<'a>> {
    let resolved = draft
        .handlers
        .iter()
        .filter_map(|row| Some((handler(row, places, function, report)?, row.at)));
    let mut rows: Vec<_> = resolved.collect();
    if !rows.is_sorted_by_key(|(handler, _)| handler.start) || check_nesting(&rows).is_err() {
        rows.sort_by_key(|(handler, _)| (handler.start, Reverse(handler.end)));
    }
    if let Err((at, message)) = check_nesting(&rows) {
        report.error(at, message);
    }
    if let Some(at) = sign_of_missing_rows(draft, spelling, function) {
        function.handlers_missing = true;
        let consequence = "Catch and finally blocks are assumed to be unreachable, so liveness and the graph are partial, and the function is not optimized";
        report.warning(at, format!("The rows of the handler table are missing. {consequence}."));
    }
    let spans;
    (function.handlers, spans) = rows.into_iter().unzip();
    spans
}

/// The size that V8 prints for a table. In 6.2 it is a `FixedArray`, with a header.
pub fn table_size(rows: usize, version: Version) -> usize {
    if version == Version::V6_2 { 16 + 32 * rows } else { 16 * rows }
}

/// V8 emits these only in catch and finally blocks.
pub fn is_handler_code(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::SetPendingMessage | Opcode::CreateCatchContext)
}

fn handler<'a>(
    row: &HandlerRow<'a>,
    places: &mut Places<'_, 'a>,
    function: &Function,
    report: &mut Report,
) -> Option<Handler> {
    let [start, end, target] = row.places.map(|place| places.find(place, row.at, report));
    let (start, end, target) = (start?, end?, target?);
    if end < start || target < end {
        report.error(
            row.at,
            "A try range must start before it ends, and its handler must come after it.",
        );
        return None;
    }
    let Some(context) = row
        .context
        .or_else(|| saved_context(function, start))
        .filter(|it| it.local_index().is_some())
    else {
        report.error(row.at, "A handler needs a register that holds its context. Put `Mov <context>, r0` just before the range.");
        return None;
    };
    if row.prediction.is_none() {
        report.note(
            row.at,
            "Catch predictions are left out; every exception is assumed to be caught.",
        );
    }
    Some(Handler { start, end, target, prediction: row.prediction.unwrap_or(CAUGHT), context })
}

/// V8 saves the context just before a try range, though other pending moves may come between.
fn saved_context(function: &Function, start: InstructionId) -> Option<Register> {
    let is_transfer = |opcode| matches!(opcode, Opcode::Mov | Opcode::Star | Opcode::Ldar);
    let before = function.code[..start].iter().rev().take(MAX_NESTING);
    let mut moves =
        before.take_while(|it| is_transfer(it.opcode())).filter(|it| it.opcode() == Opcode::Mov);
    moves.find(|it| it.register(0) == Register::CONTEXT).map(|it| it.register(1))
}

fn check_nesting<'a>(rows: &[(Handler, Span<'a>)]) -> Result<(), (Span<'a>, String)> {
    let mut open: Vec<&(Handler, Span)> = Vec::new();
    for row @ (handler, at) in rows {
        while open.pop_if(|(outer, _)| outer.end <= handler.start).is_some() {}
        if let Some((_, outer)) = open.last().filter(|(outer, _)| outer.end < handler.end) {
            let line = outer.line.number;
            return Err((
                *at,
                format!("This try range overlaps the one on line {line} without being inside it."),
            ));
        }
        open.push(row);
    }
    Ok(())
}

fn sign_of_missing_rows<'a>(
    draft: &Draft<'a>,
    spelling: Version,
    function: &Function,
) -> Option<Span<'a>> {
    let handler_code = function.code.iter().position(|it| is_handler_code(it.opcode()));
    // A listing from the years when the table had a header may be recognized as either neighbour.
    let may_have_header = spelling <= Version::V7_8 && handler_code.is_none();
    let spelling =
        if may_have_header && draft.handlers.is_empty() { Version::V6_2 } else { spelling };
    match draft.handler_table {
        Some((size, at)) => size
            .filter(|&size| size as usize > table_size(draft.handlers.len(), spelling))
            .map(|_| at),
        None if draft.handlers.is_empty() => Some(draft.statements[handler_code?].at),
        None => None,
    }
}
