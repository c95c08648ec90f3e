//! What is said of `best` mode, on `reasons.cjs` as V8 13.6 prints it.

use expect_test::expect;

use super::rows::{OptimizerCode, OptimizerFate};
use crate::bytecode::{Facts, Function, Home, Register, Variable};
use crate::optimizer::{self, optimize};
use crate::session::{Listing, Options, Session};
use crate::view::export::diff::Likeness;
use crate::view::names::Names;

const INPUT: &str = include_str!("../../../tests/fixtures/optimizer/reasons.input.txt");
const OUTPUT: &str = include_str!("../../../tests/fixtures/optimizer/reasons.output.txt");

fn input(name: &str) -> Function {
    let listing = Listing::new(INPUT).unwrap();
    let index = listing.entries().iter().position(|entry| entry.name == name).unwrap();
    (*listing.input(index, None).unwrap().given).clone()
}

fn session(function: Function, mode: super::Mode) -> Session {
    Session::new(function.into(), Options { mode, ..Options::default() }).unwrap()
}

fn text(code: &Option<OptimizerCode>) -> &str {
    code.as_ref().map_or("", |code| &code.text)
}

#[test]
fn the_comparison_shows_the_instructions_that_really_went() {
    let best = session(input("caseUnused"), super::Mode::Best);
    let rows = best.optimizer_comparison(OUTPUT).unwrap().rows;
    let rows = rows.iter().filter(|row| row.differs);
    let lines =
        rows.map(|row| format!("{:16}[{}] {}\n", text(&row.theirs), text(&row.ours), row.note));
    expect![[r#"
        Mov a0, r1      [] no path reads its result
        LdaZero         [] on every path its destination has the value already
        Mov r0, r3      [] no path reads its result
    "#]]
    .assert_eq(&lines.collect::<String>());
}

#[test]
fn a_value_that_is_reused_is_not_called_unread() {
    let rows = session(input("caseSeven"), super::Mode::Best).optimizer_rows(0..99).unwrap().rows;
    let second = rows.iter().rposition(|row| text(&row.input) == "LdaSmi [7]").unwrap();
    assert_eq!(rows[second].fate, OptimizerFate::Dropped);
    expect![[r#"
        r3 still holds this value, which is reused
        acc is overwritten next, and r3 takes the place of acc, which saves a transfer
    "#]]
    .assert_eq(&format!("{}\n{}\n", rows[second].note, rows[second + 1].note));
}

#[test]
fn each_late_transfer_is_given_its_own_reason() {
    let text = ".locals 0\nMov a0, r0\nMov a1, r1\nLdar a2\nConstruct a3, r0-r1\nReturn";
    let function = crate::listing::read(text, None).unwrap().function;
    let sentence = session(function, super::Mode::V8).optimizer_step(3).unwrap().sentence;
    expect!["Construct a3, r0-r1 is emitted as it is; Ldar a2 comes first, because Construct reads acc; then Mov a0, r0 and Mov a1, r1, because Construct needs r0 and r1 in place in its register list."].assert_eq(&sentence);
}

#[test]
fn a_late_transfer_has_the_line_of_the_transfer_that_it_stands_for() {
    let text = ".locals 0\nLdaZero\nStar r0\nLdaTrue\nStar r1\nCallProperty a0, r0-r1\nReturn";
    let function = crate::listing::read(text, None).unwrap().function;
    let output = optimize(&function, optimizer::Mode::V8, &mut |_| ()).unwrap();
    assert!(output.code.iter().map(|it| it.line).eq(2..=7));
}

#[test]
fn the_function_is_found_in_a_dump_by_name_or_by_likeness() {
    for name in ["caseUnused", "caseSeven", "caseMoved"] {
        for renamed in [name, "", "other"] {
            let function = Function { name: renamed.into(), ..input(name) };
            let compared = session(function, super::Mode::V8).optimizer_comparison(OUTPUT).unwrap();
            assert_eq!(compared.verdict, Likeness::Identical);
            assert!(compared.chosen.unwrap().starts_with(name));
        }
    }
    let stranger = crate::listing::read("LdaZero\nReturn", None).unwrap().function;
    let refusal = session(stranger, super::Mode::V8).optimizer_comparison(OUTPUT).unwrap_err();
    assert!(refusal.to_string().contains("none of its 3 functions"));
}

#[test]
fn a_loop_that_shifts_many_variables_keeps_every_needed_copy() {
    let shifts: String = (0..40).map(|n| format!("Mov r{}, r{n}\n", n + 1)).collect();
    let text = format!(
        ".locals 42\ntop: CallUndefinedReceiver0 a0\nJumpIfNull done\n{shifts}Star r40\nStar r41\n\
         JumpLoop top\ndone: Ldar r0\nReturn"
    );
    let function = crate::listing::read(&text, None).unwrap().function;
    let summary = session(function, super::Mode::Best).optimizer_summary().unwrap();
    assert_eq!(summary.fault, None);
    assert_eq!(summary.before.transfers - summary.after.transfers, 1, "the store to r41");
}

#[test]
fn a_moved_variable_keeps_its_name() {
    let (r0, mut function) = (Register::local(0), input("caseMoved"));
    let given = optimize(&function, optimizer::Mode::Best, &mut |_| ()).unwrap();
    let &[(from, to)] = &given.moved[..] else { panic!("{:?}", given.moved) };
    assert_eq!(from, r0);
    assert_eq!(to, Register::local(3), "its place among the arguments");
    assert_eq!(Names::new(&given, [(r0, "mine".to_owned())]).of(to), Some("mine"));

    let x = Variable { name: "x".into(), home: Home::Register(r0), declared_at: 0, scope: 0..1 };
    function.facts = Some(Facts { variables: vec![x], ..Facts::default() }.into());
    let declared = optimize(&function, optimizer::Mode::Best, &mut |_| ()).unwrap();
    assert_eq!(declared.facts.unwrap().variable_in(to).unwrap().name.as_str(), "x");
}
