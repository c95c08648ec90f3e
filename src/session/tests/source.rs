use super::{check_tabs_against_exports, every_option, stepped};
use crate::graph::Operator;
use crate::listing;
use crate::session::{Command, Error, Format, Input, Options, Reads, Source, SourceOptions};
use crate::view::optimizer::Mode;

const PROGRAM: &str = "\
function sum(items, limit) {
  let total = 0, seen = 0;
  const note = () => seen++;
  for (let i = 0; i < limit; i++) {
    try { total += items[i]; note(); } catch (e) { break; }
  }
  return total;
}
p.q.walk = function () {};
";

fn input(text: &str, name: &str) -> Input {
    let source = Source::new(text, &SourceOptions::default()).unwrap();
    let index = source.entries().iter().position(|it| it.name == name).unwrap();
    source.input(index, None).unwrap()
}

#[test]
fn functions_are_found_by_name_offset_and_line() {
    let source = Source::new(PROGRAM, &SourceOptions::default()).unwrap();
    let name = |index: usize| &source.entries()[index].name[..];
    let lines = [1, 2, 3, 8, 9, 10].map(|line| name(source.function_on_line(line)));
    assert_eq!(lines, ["sum", "sum", "note", "sum", "p.q.walk", ""]);

    let note = &source.entries()[source.function_at(PROGRAM.find("seen++").unwrap() as u32)];
    assert_eq!(&PROGRAM[note.start as usize..note.end as usize], "() => seen++");
    assert_eq!(name(note.parent.unwrap() as usize), "sum");
}

#[test]
fn a_syntax_error_has_its_place_and_an_old_release_is_refused() {
    let Err(Error::Unreadable(found)) = Source::new("\n'😀'; let abc, abc", &Default::default())
    else {
        panic!("it compiles");
    };
    assert_eq!((found[0].line, found[0].column, found[0].end_column), (2, 16, 19));

    let old = SourceOptions { v8: Some("9.4".into()), ..SourceOptions::default() };
    assert!(matches!(Source::new("", &old), Err(Error::InvalidArgument(_))));
}

#[test]
fn every_line_is_a_line_of_the_printed_listing() {
    let subjects = [
        (Reads::Listing, Mode::V8),
        (Reads::Optimized, Mode::Best),
        (Reads::Unoptimized, Mode::V8),
    ];
    for (reads, mode) in subjects {
        let session =
            stepped(&input(PROGRAM, "sum"), &Options { reads, mode, ..Options::default() });
        let read = listing::read(&session.listing(), None).unwrap().function;
        let instructions = session.instructions();
        let places = instructions.subject.iter().map(|it| (it.line, it.offset));
        assert!(places.eq(read.code.iter().map(|it| (it.line, it.offset.raw()))));

        for row in
            instructions.subject.iter().filter(|it| !["Ldar", "Star", "Mov"].contains(&it.opcode))
        {
            let origin = &instructions.input[row.origin.unwrap() as usize];
            assert_eq!(
                (origin.opcode, origin.line, origin.range),
                (row.opcode, row.line, row.range)
            );
        }
        let lines = session.optimizer_timeline().unwrap().lines;
        assert!(lines.iter().all(|&line| read.code.iter().any(|it| it.line == line)));
    }
}

#[test]
fn tabs_and_exports_agree_for_source_too() {
    let input = input(PROGRAM, "sum");
    every_option(&input)
        .iter()
        .for_each(|it| check_tabs_against_exports(&stepped(&input, it), &[]));
}

#[test]
fn nothing_is_inferred_and_every_variable_has_its_name() {
    let session = stepped(&input(PROGRAM, "sum"), &Options::default());
    let optimizer = session.optimizer_summary().unwrap();
    assert!(optimizer.locals_stated && optimizer.allocations_stated && optimizer.fault.is_none());
    assert!(session.warnings().is_empty());

    let variables = session.summary().variables;
    for name in ["items", "limit", "total", "note", "i"] {
        assert!(variables.iter().any(|it| it.name == name), "{name}");
    }
    let closure = stepped(&input(PROGRAM, "note"), &Options::default());
    assert!(closure.print(Command::Graph, Format::Dot, &[]).unwrap().contains(" seen ["));
}

#[test]
fn new_target_is_known_where_a_listing_hides_it() {
    let returned = |text: &str| {
        let session = stepped(&input(text, "F"), &Options::default());
        assert!(session.builder_settings().new_target_candidates.is_empty());
        let graph = session.graph().unwrap();
        let exit = graph.nodes.iter().find(|node| node.operator == Operator::Return).unwrap();
        graph.label(exit.values()[1])
    };
    assert_eq!(returned("function F() { return new.target }"), "new.target");
    assert_eq!(returned("function F() { var u; return u }"), "undefined");
}

#[test]
fn only_contexts_that_eval_can_extend_are_checked() {
    let checks = |middle: &str| {
        let text = format!(
            "function a() {{ eval(''); function b() {{ let v; {middle}; function c() {{ return v + g }} }} }}"
        );
        let options = Options { extended_contexts: Some(true), ..Options::default() };
        let session = stepped(&input(&text, "c"), &options);
        let nodes = &session.graph().unwrap().nodes;
        nodes.iter().filter(|node| node.operator == Operator::ReferenceEqual).count()
    };
    assert_eq!(checks("eval('')"), checks("") + 1);
}
