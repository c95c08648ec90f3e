//! Real V8's liveness and graphs, from `scripts/capture-graphs.ts`.

use serde_json::json;

use super::{parse, verified};
use crate::analysis::Analysis;
use crate::builder::BuildOptions;
use crate::bytecode::{Function, Hint, Offset, Version};
#[cfg(feature = "logs")]
use crate::v8::turbo::compare::tests::compare;

const FILES: [(Version, &str); 4] = [
    (Version::V11_3, include_str!("../../../tests/fixtures/graph/v8-11.3.txt")),
    (Version::V12_4, include_str!("../../../tests/fixtures/graph/v8-12.4.txt")),
    (Version::V13_6, include_str!("../../../tests/fixtures/graph/v8-13.6.txt")),
    (Version::V14_6, include_str!("../../../tests/fixtures/graph/v8-14.6.txt")),
];

pub struct Capture {
    pub id: String,
    pub version: Version,
    pub function: Function,
    pub options: BuildOptions,
    pub liveness: &'static str,
    pub turbo_file: String,
}

pub fn captures() -> Vec<Capture> {
    let mut all = Vec::new();
    for (version, file) in FILES {
        let sections: Vec<_> =
            file[4..].split("\n=== ").map(|part| part.split_once('\n').unwrap()).collect();
        for parts in sections.chunks(3) {
            let [(id, listing), (_, liveness), (_, graph)] = *parts else { panic!("three parts") };
            let function = parse(listing);
            let osr =
                id.split_once(" osr ").map(|(_, offset)| Offset::from_raw(offset.parse().unwrap()));
            let mut options = BuildOptions { osr, ..BuildOptions::default() };
            // 14.6 cannot be told to compile code that never ran.
            if version == Version::V14_6 && function.feedback.is_none() {
                options.hints =
                    function.code.iter().map(|at| (at.offset, Hint::NeverRan)).collect();
            }
            all.push(Capture {
                id: format!("{version} {id}"),
                version,
                function,
                options,
                liveness,
                turbo_file: turbo_file(graph),
            });
        }
    }
    all
}

fn turbo_file(lines: &str) -> String {
    let (mut nodes, mut edges) = (Vec::new(), Vec::new());
    for line in lines.lines() {
        let [id, title, inputs] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let (id, title) =
            (id.parse::<u32>().unwrap(), serde_json::from_str::<String>(title).unwrap());
        nodes.push(json!({ "id": id, "opcode": title.split('[').next(), "title": title }));
        for (index, input) in inputs.split_whitespace().enumerate() {
            let kinds = [
                ("v", "value"),
                ("x", "context"),
                ("f", "frame-state"),
                ("e", "effect"),
                ("c", "control"),
            ];
            let (_, kind) =
                kinds.into_iter().find(|(letter, _)| input.starts_with(letter)).unwrap();
            let source = input[1..].parse::<u32>().unwrap();
            edges.push(json!({ "source": source, "target": id, "index": index, "type": kind }));
        }
    }
    format!(
        r#"{{"phases":[{{"name":"V8.TFBytecodeGraphBuilder","type":"graph","data":{}}}]}}"#,
        json!({ "nodes": nodes, "edges": edges })
    )
}

#[test]
fn liveness_is_v8s() {
    for Capture { id, function, liveness, .. } in captures() {
        let ours = Analysis::new(&function).liveness;
        let rows = function.code.iter_enumerated().map(|(at, instruction)| {
            format!("{} -> {} | {}", ours.live_in(at), ours.live_out(at), instruction.offset)
        });
        assert_eq!(rows.collect::<Vec<_>>(), liveness.lines().collect::<Vec<_>>(), "{id}");
    }
}

#[test]
#[cfg(feature = "logs")]
fn graphs_are_v8s() {
    let captures = captures();
    assert_eq!(captures.len(), 4 * 21);
    let differences = captures.iter().filter_map(|capture| {
        assert_eq!(capture.function.version, capture.version, "{}", capture.id);
        let graph = verified(&capture.function, &capture.options);
        let difference = compare(&graph, &capture.turbo_file).unwrap().difference?;
        Some(format!("{}: {}", capture.id, difference.reason))
    });
    assert_eq!(differences.collect::<Vec<_>>(), [""; 0]);
}
