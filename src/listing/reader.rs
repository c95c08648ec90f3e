//! Takes one function's lines through the stages.

use super::diagnostic::{Diagnostic, Report};
use super::draft::Draft;
use super::line::Line;
use super::places::Places;
use super::release::Releases;
use super::{Read, bind, frame, handlers, limits, recognize, string};
use crate::bytecode::{Culprit, Flow, Function, Version, Violation, assemble, verify};

/// The passes follow `version` if given, but mnemonics always mean what they meant in the release
/// that printed them.
pub fn read(
    lines: &[Line],
    releases: &Releases,
    version: Option<Version>,
) -> Result<Read, Vec<Diagnostic>> {
    let report = &mut Report::default();
    let draft = Draft::collect(lines, report);
    if draft.statements.is_empty() && !report.has_errors() {
        report.error(lines[0].whole(), "This function has no instructions.");
    }
    if let Some((_, at)) = draft.pool_size.filter(|&(size, _)| size > limits::CONSTANTS) {
        report.error(at, format!("A pool may hold at most {} constants.", limits::CONSTANTS));
    }

    let spelling = releases.of(&draft, version);
    let version = version.or(draft.version).unwrap_or(spelling);
    let mut function =
        Function { version, feedback: draft.feedback.clone(), ..Function::default() };
    bind::bind(&draft, spelling, &mut function, report);
    report.check()?;

    let mut places = Places::new(&draft, &mut function, report);
    places.resolve_jumps(&mut function, report);
    let handler_spans = handlers::resolve(&draft, spelling, &mut places, &mut function, report);
    places.close(&mut function, report);
    frame::size_frame(&draft, &handler_spans, &mut function, report);
    report.check()?;

    for Violation { culprit, message } in verify(&function) {
        let at = match culprit {
            Culprit::Instruction(id) => {
                draft.statements[id.index().min(draft.statements.len() - 1)].at
            }
            Culprit::Handler(row) => handler_spans[row],
        };
        report.error(at, message);
    }
    report.check()?;
    let is_bare = draft.statements.iter().all(|it| it.offset.is_none() && it.size.is_none());
    let has_distances = function.code.iter().any(|it| it.targets().next().is_some());
    if places.needs_assembly || is_bare && !has_distances {
        assemble(&mut function);
    }
    report_doubts(&draft, spelling, &function, report);
    Ok(Read { function, warnings: std::mem::take(report).into_warnings() })
}

fn report_doubts(draft: &Draft, spelling: Version, function: &Function, report: &mut Report) {
    if let Some(statement) = recognize::foreign_byte(draft, spelling) {
        let message = format!(
            "These opcode bytes are not those of a known V8 release; the nearest, {spelling}, is assumed."
        );
        report.note(statement.at, &message);
    }
    let followed = function.version.clamp(Version::V11_3, Version::V14_6);
    if followed != function.version {
        let message = format!(
            "This is V8 {}. Its own bytecodes are understood, but the passes follow the nearest release that they are checked against, {followed}.",
            function.version
        );
        report.note(draft.statements[0].at, &message);
    }
    for (instruction, statement) in function.code.iter().zip(&draft.statements) {
        let (form, version) = (instruction.form, function.version);
        if !form.exists_in(version) {
            let nearest = version.clamp(form.oldest, form.newest);
            report.note(
                statement.at,
                &format!(
                    "V8 {version} has no such `{}`; it is read as in {nearest}.",
                    form.mnemonic
                ),
            );
        }
        let constant = instruction.constant().and_then(|entry| function.constants.get(&entry));
        if constant.and_then(string::garbled_length).is_some() {
            report.note(
                statement.at,
                "V8 prints some characters of a two-byte string by their low bytes, and may stop early, so such a string may differ from what is shown.",
            );
        }
        let is_unknown = |entry| !function.constants.contains_key(&entry);
        if instruction.constant().is_some_and(is_unknown)
            && instruction.opcode().flow() != Flow::Switch
        {
            report.note(
                statement.at,
                "The listing does not show every constant; those left out appear by index.",
            );
        }
    }
}
