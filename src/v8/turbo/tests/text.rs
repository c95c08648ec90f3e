use super::*;

/// The source of each line that has `needle`.
fn sources<'a>(trace: &'a Trace, name: &str, needle: &str) -> Vec<&'a str> {
    let lines = trace.lines(phase(trace, name)).unwrap();
    let found = lines.iter().filter(|line| line.text.contains(needle));
    found.map(|line| source_at(trace, line.position).lines().next().unwrap_or("")).collect()
}

#[test]
fn the_addition_is_linked_to_its_source_in_every_text() {
    let add = "+ price(items[i]);";
    for release in ["11.3", "13.6"] {
        let trace = captured("total", release);
        assert!(sources(&trace, "schedule", "Int32Add").contains(&add), "{release}");
        assert!(
            sources(&trace, "after register allocation", "deoptimize if overflow").contains(&add)
        );
        assert!(sources(&trace, "disassembly", " jo ").contains(&add));
        assert!(sources(&trace, "disassembly", "cmpq").contains(&"cents;"));
        assert!(sources(&trace, "disassembly", "script offset").contains(&add));
    }
}

#[test]
fn every_text_phase_has_lines() {
    for release in RELEASES {
        let trace = captured("total", release);
        for id in trace.phases.indices().filter(|&id| !trace.phases[id].is_graph()) {
            assert!(trace.lines(id).unwrap().len() > 10, "{release} {}", trace.phases[id].name);
        }
    }
}

#[test]
fn an_unknown_phase_is_shown_as_it_is() {
    let trace = open(
        r#"{"phases":[{"name":"a","type":"new","data":"x\ny"},{"name":"b","type":"new","k":1}]}"#,
    );
    let text = |id| {
        trace.lines(PhaseId::new(id)).unwrap().into_iter().map(|it| it.text).collect::<String>()
    };
    assert_eq!(text(0), "xy");
    assert!(text(1).contains("\"k\": 1"));
}
