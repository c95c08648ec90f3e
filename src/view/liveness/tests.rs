use super::LivenessViewer;
use crate::analysis::Analysis;
use crate::builder::tests::captured::captures;
use crate::builder::tests::parse;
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
