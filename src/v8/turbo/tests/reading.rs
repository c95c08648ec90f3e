use serde_json::Value;

use super::*;
use crate::v8::turbo::TraceError;

fn names(trace: &Trace) -> Vec<&str> {
    trace.phases.iter().map(|phase| phase.name.as_str()).collect()
}

fn refusal(file: &str) -> TraceError {
    Trace::open(file.to_owned(), &mut |_| ()).err().unwrap()
}

#[test]
fn phases_are_those_that_a_json_parser_finds() {
    for release in RELEASES {
        let (trace, whole) = (captured("total", release), file("total", release));
        let whole: Value = serde_json::from_str(&whole).unwrap();
        let all = whole["phases"].as_array().unwrap().iter();
        let expected: Vec<_> = all.filter(|it| it["type"] != "turboshaft_custom_data").collect();
        assert_eq!(names(&trace), expected.iter().map(|it| &it["name"]).collect::<Vec<_>>());
        for (id, phase) in trace.phases.indices().zip(expected) {
            let Ok(graph) = trace.graph(id) else { continue };
            let count = |key: &str| phase["data"][key].as_array().unwrap().len();
            assert_eq!(graph.nodes.len(), count("nodes"));
            assert_eq!(graph.nodes.iter().map(|it| it.inputs.len()).sum::<usize>(), count("edges"));
        }
        assert!(!trace.is_cut_off);
        assert_eq!(trace.sources.by_id[&0].function_name, "price");
    }
}

#[test]
fn a_file_that_was_saved_again_reads_the_same() {
    let file = file("total", "13.6");
    let (original, value) = (open(&file), serde_json::from_str::<Value>(&file).unwrap());
    let windows = format!("\u{feff}{}", file.replace('\n', "\r\n"));
    for variant in [value.to_string(), format!("{value:#}"), windows] {
        let trace = open(variant);
        assert_eq!(names(&trace), names(&original));
        assert_eq!(trace.subject().unwrap().listing, original.subject().unwrap().listing);
    }
}

#[test]
fn a_cut_off_file_opens_as_far_as_it_goes() {
    let file = file("total", "13.6");
    let whole = open(&file);
    let third = file.find("{\"name\":\"V8.TFEarlyGraphTrimming").unwrap();
    for end in [third - 2, third - 1, third, third + 5, third + 5000] {
        let trace = open(&file[..end]);
        assert_eq!(names(&trace), names(&whole)[..2]);
        assert!(trace.is_cut_off && trace.subject().is_none());
        assert_eq!(trace.function_name(), "total");
    }
    assert_eq!(names(&open(&file[..file.len() - 30])), names(&whole));
    assert_eq!(refusal(&file[..2000]), TraceError::CutOff);
}

#[test]
fn a_damaged_phase_spares_the_others() {
    let file = file("total", "13.6");
    let count = open(&file).phases.len();
    for name in ["V8.TFTyper", "disassembly"] {
        let trace = open(file.replace(&format!("{{\"name\":\"{name}\""), "{\"name\":\"x\",{{["));
        assert_eq!((trace.phases.len(), trace.skipped, trace.is_cut_off), (count - 1, 1, false));
        assert!(trace.subject().is_some());
    }
}

#[test]
fn other_json_is_refused() {
    let others =
        ["", "[1]", "{}", "{\"name\":\"x\"}", "{\"phases\":3}", "{\"phases\":[1]}", "Ldar a0"];
    for other in others {
        assert_eq!(refusal(other), TraceError::NotATrace, "{other}");
    }
}

#[test]
fn turbolev_has_only_turboshaft_and_keeps_awkward_strings() {
    let trace = captured("turbolev", "14.6");
    assert_eq!(trace.builder_graph().err(), Some(TraceError::NoBuilderPhase));
    let graph = trace.graph(PhaseId::new(0)).unwrap();
    assert!(graph.is_turboshaft());
    assert!(graph.nodes.iter().all(|node| node.opcode != "Constant" || node.title.contains(':')));
    assert!(trace.subject().unwrap().listing.contains(".try "));
}

#[test]
fn half_a_surrogate_pair_keeps_the_source_and_its_offsets() {
    let trace = open(file("spin", "13.6").replace("let sum", "\\ud83d sum"));
    assert!(trace.sources.outermost().unwrap().source_text.contains("  \u{fffd} sum = 0"));
}
