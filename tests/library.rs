//! The crate from outside, by the names that docs/library.md gives.

use borescope::{
    EdgeKind, Error, Function, Graph, GraphOptions, Likeness, Listing, Mode, Severity, Source,
};

/// `for (let i = 0; i < a0; i++) {}`
const COUNT_UP: &str = "
    LdaZero
    Star r0
  top:
    Ldar a0
    TestLessThan r0, [0]
    JumpIfFalse done
    Ldar r0
    Inc [1]
    Star r0
    JumpLoop top
  done:
    Return";

fn count_up() -> Function {
    Listing::new(COUNT_UP).unwrap().with_version("13.6").unwrap().read(0).unwrap()
}

#[test]
fn a_listing_gives_its_entries_and_their_text() {
    let listing = Listing::new(COUNT_UP).unwrap();
    assert_eq!(listing.entries().iter().map(|it| it.bytecodes).collect::<Vec<_>>(), [10]);
    assert!(listing.text(0).unwrap().contains("JumpLoop top"));
    assert!(matches!(listing.read(1), Err(Error::InvalidArgument(_))));

    let Err(Error::Unreadable(found)) = Listing::new("LdaZero\nRetrun").unwrap().read(0) else {
        panic!("it reads");
    };
    assert_eq!((found[0].severity, found[0].line), (Severity::Error, 2));
}

#[test]
fn a_function_goes_through_every_pass() {
    let function = count_up();
    assert_eq!((function.name(), &*function.summary().v8), ("", "13.6"));
    assert!(function.warnings().iter().all(|it| it.severity != Severity::Error));
    assert_eq!(function.liveness().liveness[2].live_in, "L.");

    let report = function.loops(&["a0=10"]).unwrap();
    assert_eq!(serde_json::to_value(report).unwrap()["loops"][0]["trips"]["value"], 10);

    let read_back = Listing::new(function.to_string()).unwrap().read(0).unwrap();
    assert_eq!(read_back.diff(&function).verdict, Likeness::Identical);
    let code = function.optimize(Mode::Best).unwrap().into_report().code;
    assert_eq!(code.last().unwrap().mnemonic, "Return");
}

#[test]
fn a_graph_takes_options_and_has_four_forms() {
    let function = count_up();
    let code = function.clone().into_report().code;
    let mut options = GraphOptions::default();
    options.osr = code.iter().find(|it| it.mnemonic == "JumpLoop").map(|it| it.offset);
    options.new_target = None;
    options.extended_contexts = Some(false);

    let graph = function.graph(&options).unwrap();
    for form in [graph.report().to_string(), graph.to_turbolizer(), graph.to_dot(), graph.to_svg()]
    {
        assert!(form.contains("OsrValue"), "{form}");
    }
    assert_eq!(EdgeKind::FrameState.name(), "frame-state");
}

#[test]
fn threads_can_share_every_type() {
    fn is_shared<T: Send + Sync>() {}
    is_shared::<(Source, Listing, Function, Graph, Error)>();
}
