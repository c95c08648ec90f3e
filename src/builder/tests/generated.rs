//! Generated programs do the same as bytecode and as a graph.

use super::bytecode_machine::Machine;
use super::world::{Outcome, Value};
use super::{graph_machine, verified};
use crate::analysis::Analysis;
use crate::builder::BuildOptions;
use crate::bytecode::{Opcode, Register};
use crate::graph::{Detail, Graph, Operator};
use crate::testing::programs::{generate, generate_rich};

/// Runs both from the machine's present state, and returns how they ended if they agree.
fn run_both(graph: &Graph, mut machine: Machine) -> Option<(Outcome, usize)> {
    let (mut world, frame) = (machine.world.clone(), machine.registers.clone());
    let parameters =
        frame.keys().filter(|register| register.parameter_index().is_some()).count() as u32;
    let input = |id| -> Value {
        let register = match graph[id].detail {
            Detail::Parameter(index @ 0.., _) | Detail::Index(index @ 0..) => match index as u32 {
                index if index < parameters => Register::parameter(index),
                index if graph[id].operator == Operator::OsrValue => {
                    Register::local(index - parameters - 3)
                }
                _ => Register::CONTEXT,
            },
            _ => Register::CONTEXT,
        };
        frame[&register]
    };
    let outcome = graph_machine::run(graph, &mut world, &input);
    (outcome == machine.run() && world == machine.world).then_some((outcome, world.effects.len()))
}

#[test]
fn graphs_give_the_bytecodes_result_effects_and_frames() {
    let (mut returns, mut throws, mut effects) = (0, 0, 0);
    for seed in 0..300 {
        let function = generate(seed, 80);
        let analysis = Analysis::new(&function);
        let graph = verified(&function, &BuildOptions::default());
        for world in 0..4 {
            let run = run_both(&graph, Machine::new(&function, &analysis, world));
            let (outcome, count) = run.unwrap_or_else(|| panic!("seed {seed}, world {world}"));
            returns += usize::from(matches!(outcome, Outcome::Returned(_)));
            throws += usize::from(matches!(outcome, Outcome::Threw(_)));
            effects += count;
        }
    }
    assert!(returns > 200 && throws > 200 && effects > 10_000, "{returns} {throws} {effects}");
}

#[test]
fn osr_graphs_finish_what_the_interpreter_began() {
    let (mut entries, mut nested) = (0, 0);
    for seed in 0..1000 {
        let function = generate(seed, 80);
        let analysis = Analysis::new(&function);
        let mut machine = Machine::new(&function, &analysis, seed);
        let mut entered = Vec::new();
        loop {
            let at = machine.at;
            if machine.step().is_some() {
                break;
            }
            if function.code[at].opcode() == Opcode::JumpLoop
                && machine.at <= at
                && !entered.contains(&at)
            {
                entered.push(at);
                let outer = analysis.loops.around(at).skip(1);
                let peeled: Vec<_> = outer.map(|id| analysis.loops.all[id].end).collect();
                nested += usize::from(!peeled.is_empty());
                let mut rest = machine.clone();
                rest.peeled = peeled;
                let options =
                    BuildOptions { osr: Some(function.code[at].offset), ..BuildOptions::default() };
                assert!(run_both(&verified(&function, &options), rest).is_some(), "seed {seed}");
                entries += 1;
            }
        }
    }
    assert!(entries > 200 && nested > 40, "{entries} {nested}");
}

#[test]
fn the_machines_notice_swapped_phi_inputs() {
    let noticed = (0..100).filter(|&seed| {
        let function = generate(seed, 80);
        let analysis = Analysis::new(&function);
        let mut graph = verified(&function, &BuildOptions::default());
        for id in graph.nodes.indices() {
            if graph[id].operator == Operator::Phi && graph[id].value_count > 1 {
                graph.nodes[id].inputs.swap(0, 1);
            }
        }
        run_both(&graph, Machine::new(&function, &analysis, seed)).is_none()
    });
    assert!(noticed.count() > 50);
}

#[test]
fn generators_contexts_and_for_in_give_valid_graphs_from_every_entry() {
    for seed in 0..150 {
        let function = generate_rich(seed, 80);
        let back_edges = function.code.iter().filter(|at| at.opcode() == Opcode::JumpLoop);
        for osr in back_edges.map(|at| Some(at.offset)).chain([None]) {
            verified(&function, &BuildOptions { osr, ..BuildOptions::default() });
        }
    }
}
