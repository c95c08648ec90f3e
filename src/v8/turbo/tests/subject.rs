use super::*;
use crate::builder::BuildOptions;
use crate::builder::tests::verified;
use crate::bytecode::{Function, Hint, Offset, Opcode};
use crate::listing::{self, Dump, Severity};
use crate::v8::turbo::compare::{Cause, Ours, compare};
use crate::v8::turbo::subject::handlers::recover;

fn subject(trace: &Trace) -> (Function, BuildOptions) {
    let subject = trace.subject().unwrap();
    let read = listing::read(&subject.listing, None).unwrap();
    let warnings: Vec<_> =
        read.warnings.iter().filter(|it| it.severity != Severity::Note).collect();
    assert!(warnings.is_empty(), "{warnings:?}\n{}", subject.listing);
    assert_eq!(trace.compiled().unwrap().feedback, read.function.feedback);
    (read.function, subject.options.clone())
}

#[test]
fn our_builder_gives_the_first_phase_from_the_trace_alone() {
    for release in RELEASES {
        for name in ["total", "awkward", "spin"] {
            let trace = captured(name, release);
            let (function, options) = subject(&trace);
            assert_eq!((function.name.as_str(), &*function.version.to_string()), (name, release));
            assert_eq!(options.osr.is_some(), name == "spin");
            let found = compare(&verified(&function, &options), trace.builder_graph().unwrap());
            assert_eq!(found.unwrap().difference.map(|it| it.reason), None, "{name} {release}");
        }
    }
}

#[test]
fn a_trace_is_of_its_own_function_even_when_edited_and_of_no_other() {
    let read = |text: &str| listing::read(text, None).unwrap().function;
    let trace = captured("total", "13.6");
    let own = trace.subject().unwrap().listing.clone();
    let other = subject(&captured("spin", "13.6")).0;
    assert!(trace.is_of(&read(&own.replace("LdaZero", "LdaTrue"))));
    assert!(!trace.is_of(&other));

    let whole = file("total", "13.6");
    let cut_off = open(&whole[..whole.len() / 2]);
    assert!(cut_off.is_of(&read(&own)));
    assert!(!cut_off.is_of(&other));
}

#[test]
fn feedback_that_widened_while_v8_compiled_is_taken_back() {
    let whole = file("total", "13.6");
    assert!(open(&*whole).subject().unwrap().widened.is_empty());

    let trace = open(whole.replacen("BinaryOp:SignedSmall", "BinaryOp:Number", 1));
    let (function, options) = subject(&trace);
    let add = function.code.position(|it| it.opcode() == Opcode::Add).unwrap();
    assert_eq!(trace.subject().unwrap().widened, [function.offset_of(add)]);
    let found = compare(&verified(&function, &options), trace.builder_graph().unwrap());
    assert!(found.unwrap().difference.is_none());
}

#[test]
fn a_position_leads_to_the_source() {
    let trace = captured("total", "13.6");
    let (function, _) = subject(&trace);
    let add = function.code.iter().find(|it| it.opcode() == Opcode::Add).unwrap();
    let source = &trace.sources.outermost().unwrap().source_text;
    assert!(source[add.position.unwrap().offset as usize..].starts_with("+ price"));
}

#[test]
fn recovered_handlers_are_the_ones_that_v8_prints() {
    let mut count = 0;
    for release in RELEASES {
        let path = format!(
            "{}/tests/fixtures/optimizer/v8-{release}.output.txt",
            env!("CARGO_MANIFEST_DIR")
        );
        let dump = Dump::new(std::fs::read_to_string(path).unwrap()).unwrap();
        for index in 0..dump.entries().len() {
            let function = dump.read(index, None).unwrap().function;
            let printed =
                function.handlers.iter().map(|it| (it.start, it.end, it.target, it.context));
            let ranges = recover(&function).unwrap();
            let recovered = ranges.iter().map(|it| (it.start, it.end, it.handler, it.context));
            assert_eq!(
                recovered.collect::<Vec<_>>(),
                printed.collect::<Vec<_>>(),
                "{release} {}",
                function.name
            );
            count += ranges.len();
        }
    }
    assert!(count > 20);
}

#[test]
fn a_difference_has_its_cause() {
    let cause = |name, change: &dyn Fn(&mut Function, &mut BuildOptions)| {
        let trace = captured(name, "13.6");
        let (mut function, mut options) = subject(&trace);
        change(&mut function, &mut options);
        let graph = verified(&function, &options);
        assert!(compare(&graph, trace.builder_graph().unwrap()).unwrap().difference.is_some());
        Cause::find(&trace, &Ours { function: &function, options: &options, graph: &graph })
            .unwrap()
    };
    assert!(matches!(
        cause("spin", &|_, options| options.osr = None),
        Cause::Entry { theirs: Some(_) }
    ));
    assert_eq!(cause("awkward", &|_, options| options.new_target = None), Cause::NewTarget);

    let (total, _) = subject(&captured("total", "13.6"));
    let add = total.code.position(|it| it.opcode() == Opcode::Add).unwrap();
    let at: Offset = total.offset_of(add);
    assert_eq!(
        cause("total", &|_, options| _ = options.hints.insert(at, Hint::Number)),
        Cause::Feedback {
            at,
            ours: Some(Hint::Number),
            theirs: Hint::SignedSmall,
            is_chosen: true
        }
    );
    let edited = captured("total", "13.6").subject().unwrap().listing.replace("Add r0", "Sub r0");
    let edited = listing::read(&edited, None).unwrap().function;
    assert_eq!(cause("total", &|function, _| function.clone_from(&edited)), Cause::Bytecode(at));
}
