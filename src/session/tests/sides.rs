use crate::graph::NodeId;
use crate::session::{Options, Session, Source, SourceOptions};
use crate::view::sides::AlignedRow;

fn compiled(body: &str, v8: &str) -> Session {
    let options = SourceOptions { v8: Some(v8.into()), ..SourceOptions::default() };
    let source = Source::new(&format!("function f(a, b) {{ {body} }}"), &options).unwrap();
    Session::new(source.input(1, None).unwrap(), Options::default()).unwrap()
}

fn rows(first: &Session, second: &Session) -> Vec<AlignedRow> {
    first.aligned_diff(second).aligned.unwrap().rows
}

/// The mnemonics of each row that differs.
fn differing(first: &str, second: &str) -> Vec<String> {
    let rows = rows(&compiled(first, "13.6"), &compiled(second, "13.6"));
    let mnemonics = |row: &AlignedRow| {
        [&row.first, &row.second]
            .map(|side| side.as_ref().map_or("", |it| it.instruction.split(' ').next().unwrap()))
            .join("|")
    };
    rows.iter().filter(|row| row.differs).map(mnemonics).collect()
}

#[test]
fn what_only_shifts_is_no_difference() {
    let tail = "while (a.more) a = a.next; return a.last";
    assert_eq!(differing(tail, &format!("b.first; {tail}")), ["|GetNamedProperty"]);
    assert_eq!(
        differing("if (a) b.x; return 1", "if (a) b.x, b.y; return 1"),
        ["|GetNamedProperty"]
    );
}

#[test]
fn another_constant_register_or_destination_is_one() {
    assert_eq!(differing("return a.x", "return a.y"), ["GetNamedProperty|GetNamedProperty"]);
    assert_eq!(differing("return a", "return b"), ["Ldar|Ldar"]);
    assert_eq!(
        differing("if (a) { b.x; b.y }", "if (a) b.x; b.y"),
        ["JumpIfToBooleanFalse|JumpIfToBooleanFalse"]
    );
}

#[test]
fn each_side_is_whole_and_in_order() {
    let bodies = ["", "for (const x of a) b(x)", "try { a() } catch { return [b] }", "return !a"];
    let all = bodies.map(|body| ["11.3", "14.6"].map(|v8| compiled(body, v8)));
    for first in all.as_flattened() {
        assert!(rows(first, first).iter().all(|row| !row.differs));
        let found = first.graph_differences(first).unwrap();
        assert!(found.iter().all(|it| it.added.is_empty() && it.changed.is_empty()));
        for second in all.as_flattened() {
            let rows = rows(first, second);
            let offsets =
                |of: &Session| of.subject().code.iter().map(|it| it.offset.raw()).collect();
            let shown: [Vec<_>; 2] = [
                rows.iter().flat_map(|row| &row.first).map(|it| it.offset).collect(),
                rows.iter().flat_map(|row| &row.second).map(|it| it.offset).collect(),
            ];
            assert_eq!(shown, [first, second].map::<_, Vec<_>>(offsets));
        }
    }
}

#[test]
fn graphs_differ_in_the_new_node_and_in_its_user() {
    let sides = ["return a.x + b", "return a.x * 2 + b"].map(|body| compiled(body, "13.6"));
    let found = sides[0].graph_differences(&sides[1]).unwrap();
    let opcodes = |side: usize, ids: &[u32]| -> Vec<_> {
        ids.iter().map(|&id| sides[side].graph().unwrap().opcode(NodeId::from_raw(id))).collect()
    };
    assert_eq!(opcodes(0, &found[0].added), [""; 0]);
    assert_eq!(opcodes(1, &found[1].added), ["NumberConstant", "JSMultiply"]);
    assert_eq!([0, 1].map(|side| opcodes(side, &found[side].changed)), [["JSAdd"], ["JSAdd"]]);
}
