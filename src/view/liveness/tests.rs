use super::LivenessViewer;
use crate::analysis::Analysis;
use crate::builder::tests::captured::captures;
use crate::builder::tests::parse;
use crate::bytecode::Register;
use crate::trace::liveness::LivenessTrace;

#[test]
fn replaying_every_step_gives_v8s_sets() {
    for capture in captures() {
        let (function, trace) = (&capture.function, LivenessTrace::record(&capture.function));
        let viewer = LivenessViewer::new(function, &trace);
        let rows = viewer.rows(trace.step_count() - 1, 0..usize::MAX);
        let ours = rows
            .iter()
            .map(|row| format!("{} -> {} | {}", row.known_in, row.known_out, row.offset));
        assert!(ours.eq(capture.liveness.lines()), "{}", capture.id);
        assert!((0..trace.step_count()).all(|step| viewer.step(step).sentence.ends_with('.')));
    }
}

#[test]
fn a_loop_is_swept_again_for_what_its_back_edge_brings() {
    let function = parse("top:\nLdar r0\nJumpIfToBooleanTrue out\nJumpLoop top\nout:\nReturn");
    let trace = LivenessTrace::record(&function);
    let viewer = LivenessViewer::new(&function, &trace);
    assert_eq!(viewer.timeline().offsets, [8, 4, 2, 0, 4, 2, 0]);
    assert_eq!(viewer.step(1).live_out, [""; 0]);
    let second = viewer.step(4);
    assert_eq!(second.live_out, ["r0"]);
    assert_eq!(
        second.sentence,
        "The back edge brings r0 from the header at @0, so the loop is swept again."
    );
    let chart = super::LivenessChart::new(&function, &Analysis::new(&function));
    assert_eq!(chart.loops[0].live_but_unassigned, ["r0"]);
}

#[test]
fn a_bar_is_explained_from_the_write_that_starts_it() {
    let function =
        parse("LdaZero\nStar r0\ntop: Inc\nJumpIfNull out\nJumpLoop top\nout: Add r0\nReturn");
    let analysis = Analysis::new(&function);
    let why = |row: usize, register, after| {
        super::LivenessReason::new(&function, &analysis, row.into(), register, after).sentence
    };
    let (r0, accumulator) = (Register::local(0), Register::ACCUMULATOR);
    for after in [true, false] {
        assert!(why(1, r0, after).starts_with("r0 is live after @1 because Add at @10 reads it"));
    }
    assert_eq!(
        why(2, accumulator, false),
        "The accumulator is live before @2 because Inc at @2 reads it."
    );
    assert!(why(2, accumulator, true).contains("after @2 because JumpIfNull at @4 reads it"));
    assert!(why(0, r0, true).starts_with("r0 is dead after @0"));
}

#[test]
fn no_part_of_a_bar_is_called_dead() {
    for capture in captures() {
        let (function, analysis) = (&capture.function, Analysis::new(&capture.function));
        for id in function.code.indices().step_by(3) {
            for register in analysis.liveness.live_out(id).iter() {
                let reason = super::LivenessReason::new(function, &analysis, id, register, true);
                assert!(reason.sentence.contains(" is live after "), "{}", reason.sentence);
            }
        }
    }
}

#[test]
fn the_step_at_which_a_handler_adds_registers_says_so() {
    let function = parse(".try a, b, c, r1\na: Inc\nInc\nb: Return\nc: Ldar r0\nReturn");
    let trace = LivenessTrace::record(&function);
    let sentence = |step| LivenessViewer::new(&function, &trace).step(step).sentence;
    let clause = "; it may throw to the handler at @5, which makes r0 and r1 (its context) live.";
    assert!(sentence(3).ends_with(clause), "{}", sentence(3));
    assert!(!sentence(4).contains("handler"));
}
