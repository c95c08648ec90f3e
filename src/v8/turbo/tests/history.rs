use super::*;
use crate::v8::turbo::history::{Change, Fate};

#[test]
fn an_addition_is_followed_to_the_machine_and_back() {
    for release in RELEASES {
        let (trace, first) = (captured("total", release), PhaseId::new(0));
        let add = addition(&trace);
        let opcode_in = |name| {
            let to = phase(&trace, name);
            let (reached, node) = trace.follow(first, add, to);
            assert_eq!(reached, to);
            assert_eq!(trace.follow(to, node, first), (first, add), "{release} {name}");
            trace.graph(to).unwrap().nodes[node].opcode.as_str()
        };
        assert_eq!(opcode_in("SimplifiedLowering"), "CheckedInt32Add");
        if release >= "13.6" {
            assert_eq!(opcode_in("BuildGraph"), "WordBinopDeoptOnOverflow");
            assert_eq!(opcode_in("LoopUnrolling"), "OverflowCheckedBinop");
        }
    }
}

#[test]
fn inlining_replaces_a_load_and_says_who_did() {
    for release in RELEASES {
        let trace = captured("total", release);
        let inlining = phase(&trace, "TFInlining");
        let (before, after) = (trace.builder_graph().unwrap(), trace.graph(inlining).unwrap());
        let transition = trace.transition(inlining).unwrap();
        let length = before.nodes.position(|node| node.title.contains("#length")).unwrap();
        let Fate::Replaced(field) = transition.fates[length] else { panic!("{release}") };
        assert_eq!(after.nodes[field].opcode, "LoadField");
        assert_eq!(after.nodes[field].origin.reducer, "JSNativeContextSpecialization");
        assert_eq!(
            (transition.changes[field], transition.parents[field]),
            (Some(Change::Added), Some(length))
        );
        let cents = after.live().find(|(_, node)| node.title.contains("#cents")).unwrap().1;
        assert!(source_at(&trace, cents.position).starts_with("cents;"));
    }
}

#[test]
fn what_is_added_and_removed_accounts_for_the_size_of_each_graph() {
    for release in RELEASES {
        let trace = captured("total", release);
        for id in trace.phases.indices() {
            let Some(transition) = trace.transition(id).filter(|it| !it.is_translation) else {
                continue;
            };
            let live = |id| trace.graph(id).unwrap().live().count();
            let added = transition.changes.iter().filter(|&&it| it == Some(Change::Added)).count();
            let removed = transition.fates.iter().filter(|fate| fate.is_gone()).count();
            assert_eq!(live(trace.graph_before(id).unwrap()) + added - removed, live(id));
        }
    }
}

#[test]
fn the_typer_changes_types_and_no_operator() {
    let trace = captured("total", "13.6");
    let changes = &trace.transition(phase(&trace, "TFTyper")).unwrap().changes;
    assert!(changes.contains(&Some(Change::Type)) && !changes.contains(&Some(Change::Operator)));
}

#[test]
fn a_phase_that_only_orders_blocks_changes_nothing_despite_its_stale_origins() {
    let trace = captured("total", "13.6");
    let transition = trace.transition(phase(&trace, "SpecialRPOScheduling")).unwrap();
    assert!(transition.changes.iter().all(Option::is_none));
}
