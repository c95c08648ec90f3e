use expect_test::expect;

use super::rows::OptimizerFate;
use super::{OptimizerSets, OptimizerViewer};
use crate::listing;
use crate::optimizer::Mode;
use crate::optimizer::checker::compare;
use crate::testing::programs::generate_rich;
use crate::trace::optimizer::OptimizerTrace;
use crate::view::export::diff::Likeness;

const EXAMPLE: &str = "
    .locals 1
    Ldar a0
    Star r1
    Ldar a1
    Add r1, [0]
    Star r0
    Ldar r0
    Mov a0, r1
    JumpIfNull done
    Ldar r1
  done:
    Return";

fn record(text: &str, mode: Mode) -> OptimizerTrace {
    OptimizerTrace::record(&listing::read(text, None).unwrap().function, mode).unwrap()
}

/// Unmaterialized registers are in parentheses, and free ones have a minus sign.
fn draw(state: &OptimizerSets) -> String {
    let sets = state.sets.iter().map(|set| {
        let members = set.members.iter().map(|member| {
            let name = format!("{}{}", if member.allocated { "" } else { "-" }, member.register);
            if member.materialized { name } else { format!("({name})") }
        });
        format!("{}{{{}}} ", set.number, members.collect::<Vec<_>>().join(" "))
    });
    format!("{}[{}]", sets.collect::<String>(), state.queue.join(" "))
}

#[test]
fn each_step_has_its_sets_and_a_sentence() {
    let trace = record(EXAMPLE, Mode::V8);
    let viewer = OptimizerViewer::new(&trace);
    let steps = (0..).map_while(|index| viewer.step(index));
    let lines = steps.map(|step| format!("{}\n    {}\n", step.sentence, draw(&step.state)));
    expect![[r#"
        Ldar a0 is dropped: acc only joins the set of a0, and nothing ever forces the transfer.
            0{a0 (acc)} [acc]
        Star r1 is dropped: r1 only joins the set of acc, and nothing ever forces the transfer.
            0{a0 (acc) (r1)} [acc r1]
        Ldar a1 is emitted late: acc only joins the set of a1, until the next step forces the transfer.
            0{a0 (r1)} 1{a1 (acc)} [acc r1]
        Add r1 becomes Add a0: a0 stands in for r1; Ldar a1 comes first, because Add reads acc.
            0{a0 (r1)} [acc r1]
        Star r0 is emitted: a debugger can see r0, so the store cannot wait.
            0{a0 (-r1)} 2{r0 acc} [acc r1 r0]
        Ldar r0 is dropped: acc already equals r0.
            0{a0 (-r1)} 2{r0 acc} [acc r1 r0]
        Mov a0, r1 is emitted late: r1 only joins the set of a0, until the next step forces the transfer.
            0{a0 (r1)} 2{r0 acc} [acc r1 r0]
        JumpIfNull is emitted as it is; Mov a0, r1 comes first, because the sets are flushed when JumpIfNull leaves the block.
            []
        Ldar r1 is emitted late: acc only joins the set of r1, until the next step forces the transfer.
            3{r1 (acc)} [acc]
        Return is emitted as it is; Ldar r1 comes first, because the sets are flushed when a label is reached.
            []
    "#]].assert_eq(&lines.collect::<String>());
}

#[test]
fn a_step_opens_into_events_with_their_own_states() {
    let trace = record(EXAMPLE, Mode::V8);
    let viewer = OptimizerViewer::new(&trace);
    let events = viewer.step(7).unwrap().events.into_iter().enumerate();
    let lines =
        events.map(|(event, text)| format!("{text}  {}\n", draw(&viewer.event(7, event).unwrap())));
    expect![[r#"
        A flush begins, because JumpIfNull leaves the block.  0{a0 (r1)} 2{r0 acc} [acc r1 r0]
        r0 goes to a set of its own.  0{a0 (r1)} [acc r1 r0]
        r1 is materialized by Mov a0, r1, because the sets are flushed when JumpIfNull leaves the block.  0{a0 r1} [acc r1 r0]
        r1 goes to a set of its own.  [acc r1 r0]
        The flush ends: every register is alone.  []
        The instruction is written.  []
    "#]].assert_eq(&lines.collect::<String>());
    assert!(viewer.event(7, 99).is_none() && viewer.event(99, 0).is_none());
}

#[test]
fn rows_say_what_became_of_each_instruction() {
    let trace = record(EXAMPLE, Mode::Best);
    let rows = OptimizerViewer::new(&trace).rows(0..99).rows.into_iter().map(|row| {
        let [input, output] =
            [row.input, row.output].map(|code| code.map(|code| code.text).unwrap_or_default());
        format!("{input:16}{output:16}{:?} {}", row.fate, row.note).trim_end().to_owned() + "\n"
    });
    expect![[r#"
        Ldar a0                         Dropped nothing ever forces it
        Star1                           Dropped nothing ever forces it
        Ldar a1         Ldar a1         Late acc is read next
        Add r1, [0]     Add a0, [0]     Rewritten a0 stands in for r1
        Star0                           Dropped no path reads its result
        Ldar r0                         Dropped acc already equals r0
        Mov a0, r1                      Dropped its readers take the same value from another register
        JumpIfNull @18  JumpIfNull @9   Kept
        Ldar r1         Ldar a0         Late flush before a label, and a0 takes the place of r1, which saves a transfer
        Return          Return          Kept
    "#]]
    .assert_eq(&rows.collect::<String>());
}

#[test]
fn a_comparison_shows_only_what_differs() {
    let v8 = record(EXAMPLE, Mode::V8);
    let against_v8 = |ours: &OptimizerTrace| {
        OptimizerViewer::new(ours).comparison(
            &v8.output,
            &v8.output,
            compare(&ours.output, &v8.output),
        )
    };
    let same = against_v8(&v8);
    assert!(same.verdict == Likeness::Identical && same.rows.is_empty());

    let best = against_v8(&record(EXAMPLE, Mode::Best));
    assert_eq!(best.verdict, Likeness::Equivalent);
    let theirs = best.rows.iter().filter(|row| row.differs).filter_map(|row| row.theirs.as_ref());
    assert_eq!(
        theirs.map(|code| &code.text[..]).collect::<Vec<_>>(),
        ["Star0", "Mov a0, r1", "Ldar r1"]
    );
}

#[test]
fn the_rows_hold_the_input_and_the_output_once_each() {
    for (seed, mode) in (0..60).zip([Mode::V8, Mode::Best].into_iter().cycle()) {
        let input = generate_rich(seed, 80);
        let trace = OptimizerTrace::record(&input, mode).unwrap();
        let viewer = OptimizerViewer::new(&trace);
        let (summary, rows) =
            (viewer.summary(compare(&input, &trace.output)), viewer.rows(0..usize::MAX).rows);
        let inputs = rows.iter().filter_map(|row| Some(row.input.as_ref()?.offset));
        let outputs = rows.iter().filter_map(|row| Some(row.output.as_ref()?.offset));
        assert!(inputs.eq(input.code.iter().map(|one| one.offset.raw())));
        assert!(outputs.eq(trace.output.code.iter().map(|one| one.offset.raw())));
        assert!(
            rows.iter().all(|row| (row.fate == OptimizerFate::Kept) == row.note.is_empty()),
            "{rows:#?}"
        );
        for row in rows.iter().filter(|row| row.input.is_some()) {
            let verbs: &[&str] = match row.fate {
                OptimizerFate::Kept => &[" is emitted as it is", " is emitted: "],
                OptimizerFate::Rewritten => &[" becomes "],
                OptimizerFate::Dropped => &[" is dropped: "],
                OptimizerFate::Held => &[" is held back: "],
                OptimizerFate::Late => &[" is emitted late: "],
            };
            let sentence = viewer.step(row.step as usize).unwrap().sentence;
            assert!(verbs.iter().any(|verb| sentence.contains(verb)), "{row:?}: {sentence}");
        }
        assert_eq!(summary.step_rows[40], viewer.rows(40..50).first);
        assert_eq!(summary.fault, None);
        assert!((0..input.code.len()).all(|step| !viewer.step(step).unwrap().events.is_empty()));
    }
}
