macro_rules! fixture {
    ($name:literal) => {
        include_str!(concat!("../../../tests/fixtures/listing/", $name))
    };
}

mod by_hand;
mod dumps;
mod errors;
mod forms;
mod kind;
mod mutation;
mod published;
mod releases;
mod strings;

use super::{Diagnostic, Dump, Read, Severity, print, read};
use crate::bytecode::{Function, Version};

/// `sample.cjs` as each release prints it.
const CAPTURES: [(Version, &str); 10] = [
    (Version::V6_2, fixture!("v8-6.2.txt")),
    (Version::V7_8, fixture!("v8-7.8.txt")),
    (Version::V9_4, fixture!("v8-9.4.txt")),
    (Version::V10_2, fixture!("v8-10.2.txt")),
    (Version::V11_3, fixture!("v8-11.3.txt")),
    (Version::V12_4, fixture!("v8-12.4.txt")),
    (Version::V13_6, fixture!("v8-13.6.txt")),
    (Version::V14_1, fixture!("v8-14.1.txt")),
    (Version::V14_6, fixture!("v8-14.6.txt")),
    (Version::V15_6, fixture!("chromium.txt")),
];
const BY_HAND: &str = fixture!("by-hand.txt");
const GOLDEN: &str = fixture!("snippets.golden");

/// The text of every captured function.
fn samples() -> impl Iterator<Item = (Version, String)> {
    CAPTURES.into_iter().flat_map(|(version, text)| {
        let dump = Dump::new(text).unwrap();
        (0..dump.entries().len()).map(move |index| (version, dump.text(index)))
    })
}

fn sample(version: Version, name: &str) -> String {
    let dump = Dump::new(CAPTURES[version as usize].1).unwrap();
    dump.text(dump.entries().iter().position(|entry| entry.name == name).unwrap())
}

#[track_caller]
fn accepted(text: &str) -> Read {
    read(text, None).unwrap_or_else(|errors| panic!("{}in\n{text}", messages(&errors)))
}

/// The function without its line numbers, which differ between equal listings.
#[track_caller]
fn meaning(text: &str) -> Function {
    without_lines(accepted(text).function)
}

/// Every function of a dump.
#[track_caller]
fn functions(text: &str) -> Vec<Function> {
    let dump = Dump::new(text).unwrap();
    let read =
        |index| dump.read(index, None).unwrap_or_else(|it| panic!("{}in\n{text}", messages(&it)));
    (0..dump.entries().len()).map(|index| without_lines(read(index).function)).collect()
}

fn without_lines(mut function: Function) -> Function {
    function.code.iter_mut().for_each(|instruction| instruction.line = 0);
    function
}

fn messages(diagnostics: &[Diagnostic]) -> String {
    diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")).collect()
}

/// The errors, or else the warnings and the code that was read.
fn outcome(text: &str) -> String {
    match read(text, None) {
        Err(errors) => messages(&errors),
        Ok(Read { function, mut warnings }) => {
            warnings.retain(|warning| warning.severity != Severity::Note);
            let printed = print(&function);
            let code = printed.lines().filter(|line| line.contains(" : "));
            messages(&warnings) + &code.map(|line| format!("{line}\n")).collect::<String>()
        }
    }
}

/// A captured instruction line, cut by V8's fixed columns rather than by the reader.
struct Columns<'a> {
    position: &'a str,
    address: &'a str,
    offset: &'a str,
    bytes: String,
    code: &'a str,
}

fn columns(line: &str) -> Option<Columns<'_>> {
    let (before, rest) = line.split_once(" @ ")?;
    let (offset, rest) = rest.split_once(" : ")?;
    let (position, address) = before.split_at(before.find("0x")?);
    let (bytes, code) = rest.split_at(rest.find(|c: char| c.is_ascii_uppercase())?);
    let bytes = bytes.trim().to_owned();
    Some(Columns { position, address, offset: offset.trim(), bytes, code: code.trim() })
}

fn rewritten(text: &str, rewrite: impl Fn(Columns) -> String) -> String {
    text.lines().map(|line| columns(line).map_or(line.to_owned(), &rewrite) + "\n").collect()
}
