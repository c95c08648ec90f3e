//! The numbers of parameters and registers: as the listing states them, else as the code needs them.

use super::diagnostic::Report;
use super::draft::Draft;
use super::limits;
use super::line::Span;
use super::operand::Value;
use crate::bytecode::{Allocation, Function, Register, Stated};

/// Of a 64-bit V8. With pointer compression, frames still hold full words.
const SLOT_BYTES: u32 = 8;

pub fn size_frame(
    draft: &Draft,
    handler_spans: &[Span],
    function: &mut Function,
    report: &mut Report,
) {
    let Some(first) = draft.statements.first().map(|statement| statement.at) else { return };
    let parameters = draft.parameter_count.map(|(count, _)| count);
    let registers = draft.register_count.map(|(count, _)| count);
    let (mut parameters_used, mut registers_used) = (1, 0);
    for (register, at) in highest_uses(draft, handler_spans, function) {
        let (used, index, stated, field, limit) =
            match (register.local_index(), register.parameter_index()) {
                (Some(index), _) => {
                    (&mut registers_used, index, registers, "Register count", limits::REGISTERS)
                }
                (_, Some(index)) => {
                    (&mut parameters_used, index, parameters, "Parameter count", limits::PARAMETERS)
                }
                _ => continue,
            };
        *used = (*used).max(index + 1);
        if index >= limit {
            report.error(
                at,
                format!("{register} is past the limit: `{field}` may be at most {limit}."),
            );
        } else if let Some(count) = stated.filter(|&count| index >= count) {
            report.error(
                at,
                format!("{register} needs `{field} {}`, but the listing says {count}.", index + 1),
            );
        }
    }
    if parameters.is_none() {
        report
            .note(first, "`Parameter count` is left out; only the parameters in use are assumed.");
    } else if registers.is_none() && draft.frame_bytes.is_none() && draft.locals.is_none() {
        report.note(first, "`Register count` is left out; only the registers in use are assumed.");
    }
    let from_bytes = draft.frame_bytes.map(|(bytes, at)| (bytes / SLOT_BYTES, at));
    let stated_registers = draft.register_count.or(from_bytes);
    let locals = draft.locals.map(|(count, _)| count);
    function.parameter_count = parameters.unwrap_or(parameters_used);
    function.register_count = registers.unwrap_or_else(|| {
        registers_used.max(from_bytes.map_or(0, |(count, _)| count)).max(locals.unwrap_or(0))
    });

    let ranges = [
        (
            draft.parameter_count,
            "The parameter count, which includes the receiver,",
            1,
            limits::PARAMETERS,
        ),
        (stated_registers, "The register count", 0, limits::REGISTERS),
        (draft.locals, "The number of locals", 0, function.register_count.min(limits::REGISTERS)),
    ];
    for (written, what, low, high) in ranges {
        if let Some((_, at)) = written.filter(|(count, _)| !(low..=high).contains(count)) {
            report.error(at, format!("{what} must be from {low} to {high}."));
        }
    }
    let frame = u64::from(function.register_count) + u64::from(function.parameter_count);
    if !report.has_errors() && frame * function.code.len() as u64 > limits::FRAME_CELLS {
        report.error(
            first,
            format!(
                "This function's bytecodes times its registers is past the limit of {}.",
                limits::FRAME_CELLS
            ),
        );
    }

    // An event after the last instruction changes nothing.
    let allocations = draft
        .allocations
        .iter()
        .map(|&(event, _)| event)
        .filter(|&(id, _)| id < function.code.next_idx());
    function.stated = Stated { locals, allocations: allocations.collect() };
}

/// Every register named, and of a list only its last.
fn highest_uses<'a>(
    draft: &'a Draft,
    handler_spans: &'a [Span],
    function: &'a Function,
) -> impl Iterator<Item = (Register, Span<'a>)> {
    let in_code = function.code.iter().zip(&draft.statements).flat_map(|(instruction, statement)| {
        let lists = instruction.operands.iter().map(|operand| operand.registers());
        lists.filter_map(move |list| {
            let token = statement.operands.tokens.iter().find(|token| {
                matches!(token.value, Value::Register(first) | Value::Range(first, _) if first == list.first)
            });
            Some((list.iter().next_back()?, token.map_or(statement.at, |token| statement.at.line.span(token.text))))
        })
    });
    let contexts =
        function.handlers.iter().map(|handler| handler.context).zip(handler_spans.iter().copied());
    let allocated = draft
        .allocations
        .iter()
        .map(|&((_, Allocation::Allocate(it) | Allocation::Free(it)), at)| (it, at));
    in_code.chain(contexts).chain(allocated)
}
