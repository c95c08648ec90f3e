#[cfg(feature = "logs")]
mod deopts;
mod diff;
mod sides;
mod source;

use serde_json::Value;

use super::*;
use crate::bytecode::{Opcode, Version};
use crate::layout::GraphProjection;
use crate::testing::programs::generate_rich;
use crate::view::graph::Hint;
use crate::view::optimizer::Mode;

/// `for (let i = 0; i < 10; i++) {}`
const TEN: &str = "
    LdaZero
    Star r0
  top:
    LdaSmi [10]
    TestLessThan r0, [0]
    JumpIfFalse done
    Ldar r0
    Inc [1]
    Star r0
    JumpLoop top
  done:
    Return";

fn stepped(input: &Input, options: &Options) -> Session {
    Session::new(input.clone(), options.clone()).unwrap().stepped(|| 0.0)
}

fn offset_of(function: &Function, opcode: Opcode) -> Option<u32> {
    function.code.iter().find(|it| it.opcode() == opcode).map(|it| it.offset.raw())
}

/// Each option alone, under each choice of subject.
fn every_option(input: &Input) -> Vec<Options> {
    let subjects = [
        (Reads::Listing, Mode::V8),
        (Reads::Optimized, Mode::V8),
        (Reads::Optimized, Mode::Best),
        (Reads::Unoptimized, Mode::V8),
    ];
    let under = |(reads, mode)| {
        // No `..`, so that a new option cannot be left out of this test.
        let base = || Options {
            v8: Some(input.given.version.to_string()),
            mode,
            reads,
            osr: None,
            feedback: None,
            embedded: Vec::new(),
            hints: Vec::new(),
            new_target: None,
            extended_contexts: None,
            names: [].into(),
        };
        let session = stepped(input, &base());
        let offsets = || session.subject().code.iter().map(|it| it.offset.raw());
        let hinted = |hint, offsets: Vec<u32>| Options {
            hints: offsets.into_iter().map(|offset| ChosenHint { offset, hint }).collect(),
            ..base()
        };
        let slots = (0..64).map(|slot| SlotHint { slot, hint: Hint::Number });
        [
            base(),
            Options { osr: offset_of(session.subject(), Opcode::JumpLoop), ..base() },
            Options { feedback: Some(slots.collect()), ..base() },
            hinted(Hint::SignedSmall, offsets().collect()),
            hinted(Hint::NeverRan, Vec::from_iter(offset_of(session.subject(), Opcode::Inc))),
            Options { embedded: hinted(Hint::Number, offsets().collect()).hints, ..base() },
            Options { new_target: Some("r0".into()), ..base() },
            Options { names: [("r0".into(), "count".into())].into(), ..base() },
            Options { extended_contexts: Some(true), ..base() },
        ]
    };
    subjects.into_iter().flat_map(under).collect()
}

fn exported(session: &Session, command: Command, given: &[String]) -> Value {
    serde_json::from_str(&session.export_json(command, given.to_vec()).unwrap()).unwrap()
}

fn column<'a>(rows: &'a Value, field: &'a str) -> impl Iterator<Item = Value> {
    rows.as_array().unwrap().iter().map(move |row| row[field].clone())
}

fn check_tabs_against_exports(tab: &Session, given: &[String]) {
    let rows = tab.optimizer_rows(0..usize::MAX).unwrap().rows;
    let shown = rows.iter().filter_map(|row| row.output.as_ref());
    let shown = shown.map(|code| (code.offset.into(), code.text.split(' ').next().into()));
    let code = &exported(tab, Command::Optimize, given)["code"];
    assert!(shown.eq(column(code, "offset").zip(column(code, "mnemonic"))));

    let rows = tab.liveness_window(usize::MAX, 0..usize::MAX).rows;
    let shown = rows.into_iter().map(|row| (row.final_in.into(), row.final_out.into()));
    let sets = &exported(tab, Command::Liveness, given)["liveness"];
    assert!(shown.eq(column(sets, "in").zip(column(sets, "out"))));

    if let Err(refusal) = tab.graph_timeline() {
        assert_eq!(tab.export_json(Command::Graph, Vec::new()), Err(refusal));
        return;
    }
    for node in exported(tab, Command::Graph, given)["nodes"].as_array().unwrap() {
        let shown = tab.node_details(node["id"].as_u64().unwrap() as usize).unwrap();
        assert_eq!(serde_json::to_value(shown).unwrap()["title"], node["title"]);
    }

    let shown = serde_json::to_value(tab.loops_view(given).unwrap().loops).unwrap();
    let loops = &exported(tab, Command::Loops, given)["loops"];
    let claims = |loops| {
        let trips = column(loops, "trips").map(|it| [it["value"].clone(), it["art"].clone()]);
        column(loops, "header").zip(column(loops, "obstacle")).zip(trips).collect::<Vec<_>>()
    };
    assert_eq!(claims(&shown), claims(loops));
}

#[test]
fn each_tab_its_export_and_the_command_agree_under_every_option() {
    let generated = (0..4).map(|seed| Input::from(generate_rich(seed, 40)));
    let typed = [Version::V11_3, Version::V13_6, Version::V14_6]
        .map(|v8| Input::read(TEN, Some(v8)).unwrap());
    let given = ["a0=3".to_owned()];
    for input in generated.chain(typed) {
        for options in every_option(&input) {
            let tab = stepped(&input, &options);
            check_tabs_against_exports(&tab, &given);

            let command = Session::new(input.clone(), options).unwrap();
            for name in [Command::Optimize, Command::Liveness, Command::Graph, Command::Loops] {
                let print = |session: &Session| session.print(name, Format::Json, &given);
                assert_eq!(print(&tab), print(&command));
            }
            let svg = command.print(Command::Graph, Format::Svg, &[]);
            assert_eq!(tab.svg(GraphProjection::Blocks), svg);
        }
    }
}

#[test]
fn a_loop_whose_step_never_ran_has_no_count_in_its_export() {
    let input = Input::read(TEN, None).unwrap();
    let trips = |options: &Options| {
        exported(&stepped(&input, options), Command::Loops, &[])["loops"][0]["trips"]["value"]
            .as_u64()
    };
    assert_eq!(trips(&Options::default()), Some(10));

    let offset = offset_of(&input.given, Opcode::Inc).unwrap();
    let hints = vec![ChosenHint { offset, hint: Hint::NeverRan }];
    assert_eq!(trips(&Options { hints, ..Options::default() }), None);
}

#[test]
fn recorded_feedback_is_used_unless_the_user_overrides_it() {
    let input = Input::read(TEN, None).unwrap();
    let has_generic_increment = |options: &Options| {
        let nodes = stepped(&input, options).graph_report().unwrap().nodes;
        nodes.iter().any(|node| node.opcode == "JSIncrement")
    };
    let feedback = Some([0, 1].map(|slot| SlotHint { slot, hint: Hint::SignedSmall }).to_vec());
    let recorded = Options { feedback, ..Options::default() };
    assert!(has_generic_increment(&Options::default()) && !has_generic_increment(&recorded));

    let offset = offset_of(&input.given, Opcode::Inc).unwrap();
    let hints = vec![ChosenHint { offset, hint: Hint::Any }];
    assert!(has_generic_increment(&Options { hints, ..recorded }));
}

#[test]
fn a_pass_is_timed_when_it_is_first_needed() {
    let session = stepped(&Input::read(TEN, None).unwrap(), &Options::default());
    let timed = || session.pass_times().iter().map(|time| time.pass).collect::<Vec<_>>();
    assert_eq!(timed(), []);
    session.graph_drawing(GraphProjection::Blocks).unwrap();
    assert_eq!(timed(), [Pass::Graph, Pass::Layout]);
}

#[test]
fn a_block_has_room_for_the_names_that_it_shows() {
    let input = Input::read(&TEN.replace("LdaSmi [10]", "Ldar a0"), None).unwrap();
    let long = "aVeryLongNameIndeed";
    let named = |register: &str| {
        let names = [(register.to_owned(), long.to_owned())].into();
        stepped(&input, &Options { names, ..Options::default() })
    };
    let width = |session: &Session, opcode: &str| {
        let diagram = session.tagged_diagram().unwrap();
        let node = diagram.nodes.position(|node| node.opcode == opcode).unwrap();
        diagram.draw(GraphProjection::Blocks).boxes[node].unwrap().width
    };
    let fits = |text: &str| crate::layout::text::text_width(text.len());
    assert!(width(&named("a0"), "JSLessThan") > fits(&format!("n00 JSLessThan n00, {long}")) + 24);
    assert!(width(&named("r0"), "JSIncrement") > fits(&format!("n00 JSIncrement n00 r0 {long}")));
    for register in ["a0", "r0"] {
        assert!(named(register).svg(GraphProjection::Blocks).unwrap().contains(long));
    }
}
