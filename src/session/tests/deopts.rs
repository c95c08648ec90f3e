//! Real logs of the programs in tests/fixtures/deopts. Lines and values are read off those programs,
//! and instructions off V8's own listings.

use crate::session::deopts::{DeoptFile, Deopts};
use crate::view::deopts::DeoptReport;
use crate::view::graph::Hint;

const RELEASES: [&str; 4] = ["11.3", "12.4", "13.6", "14.6"];

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("tests/fixtures/deopts/{name}")).unwrap()
}

fn open(files: &[(&str, &str)], v8: Option<&str>) -> Result<Deopts, crate::session::Error> {
    let file = |&(name, text): &(&str, &str)| DeoptFile {
        name: name.into(),
        text: text.into(),
        kind: None,
    };
    Deopts::new(files.iter().map(file).collect(), v8)
}

/// Those of the rows that are not folded, in the log's order.
fn reports(deopts: &Deopts) -> Vec<DeoptReport> {
    let rows = deopts.list().rows.into_iter().filter(|row| row.fold.is_none());
    let mut events: Vec<_> = rows.map(|row| row.event).collect();
    events.sort_unstable();
    events.into_iter().map(|event| deopts.report(event).unwrap()).collect()
}

fn joined(release: &str, log: &str, source: &str, v8: Option<&str>) -> Vec<DeoptReport> {
    let log = fixture(&format!("{release}/{log}"));
    reports(&open(&[("log", &log), ("copy.js", source)], v8).unwrap())
}

fn places(reports: &[DeoptReport]) -> Vec<(&str, u32)> {
    let places = reports.iter().map(|report| &report.place);
    places.map(|it| (it.name.as_deref().unwrap_or("?"), it.line.unwrap_or(0))).collect()
}

fn value<'a>(report: &'a DeoptReport, depth: usize, variable: &str) -> &'a str {
    let values = &report.frames[depth].values;
    &values.iter().find(|it| it.variable.as_deref() == Some(variable)).unwrap().text
}

/// The mnemonic that V8 printed at a function's offset.
fn printed(release: &str, name: &str, offset: i32) -> String {
    let listing = fixture(&format!("{release}/cart.bytecode.txt"));
    let (_, function) = listing.split_once(&format!("for function: {name} ")).unwrap();
    let (_, line) = function.split_once(&format!("@ {offset:4} : ")).unwrap();
    line.split_whitespace().find(|word| word.len() > 2).unwrap().to_owned()
}

const CART: [(&str, u32); 3] = [("total", 9), ("total", 7), ("price", 2)];

#[test]
fn both_forms_lead_to_the_instruction_that_v8_has_there() {
    for release in RELEASES {
        for (log, v8) in [("cart.verbose.txt", None), ("cart.short.txt", Some(release))] {
            let reports = joined(release, log, &fixture("cart.js"), v8);
            assert_eq!(places(&reports), CART, "{release} {log}");
            for DeoptReport { place, .. } in &reports {
                let expected = printed(release, place.name.as_ref().unwrap(), place.offset);
                assert_eq!(place.instruction.as_ref().unwrap().split(' ').next(), Some(&*expected));
            }
        }
    }
}

#[test]
fn frames_have_their_values_by_name() {
    for release in RELEASES {
        let cart = joined(release, "cart.verbose.txt", &fixture("cart.js"), None);
        assert_eq!([value(&cart[1], 0, "sum"), value(&cart[1], 0, "i")], ["2000000000", "1"]);
        assert_eq!(
            [value(&cart[2], 0, "items"), value(&cart[2], 0, "coupon")],
            ["Array(1)", "null"]
        );

        let kinds = joined(release, "kinds.verbose.txt", &fixture("kinds.js"), None);
        assert_eq!(places(&kinds), [("lazy", 8), ("Next", 13), ("p.q.walk", 21)], "{release}");
        assert_eq!((kinds[0].kind, kinds[0].cause.is_some()), ("lazy", true));
        assert_eq!(value(&kinds[0], 0, "label"), r#""line\nbreak""#);
        let stack: Vec<_> =
            kinds[1].frames.iter().map(|it| it.place.name.as_deref().unwrap()).collect();
        assert_eq!(stack, ["all", "", "Next"]);
        assert_eq!(value(&kinds[1], 2, "value"), "2147483647");
        assert_eq!([value(&kinds[2], 0, "a"), value(&kinds[2], 0, "b")], ["\"x\"", "about 0.25"]);
    }
}

/// Whatever is named is what the verbose log of the same run has.
#[test]
fn a_short_log_never_names_a_wrong_place() {
    for (release, program) in RELEASES.into_iter().flat_map(|it| [(it, "cart"), (it, "kinds")]) {
        let source = fixture(&format!("{program}.js"));
        let truth = joined(release, &format!("{program}.verbose.txt"), &source, None);
        let short = joined(release, &format!("{program}.short.txt"), &source, None);
        assert_eq!(short.len(), truth.len());
        for (guess, truth) in places(&short).into_iter().zip(places(&truth)) {
            assert!(guess == truth || guess == ("?", 0), "{release}: {guess:?} for {truth:?}");
        }
        assert!(short.iter().all(|it| it.place.instruction.is_some() != it.place.doubt.is_some()));
    }
}

#[test]
fn a_file_that_calls_into_others_leaves_a_short_log_in_doubt() {
    let source = fixture("cart.js")
        .replace("function price(item)", "const price = require('p'); function q(item)");
    let reports = joined("13.6", "cart.short.txt", &source, Some("13.6"));
    assert!(reports.iter().all(|it| it.place.doubt.as_ref().unwrap().contains("inlined")));
}

#[test]
fn an_edited_source_or_another_release_fits_nothing() {
    let edits =
        [("let sum = 0;", "let sum = 0, more = 1;"), ("function price", "\nfunction price")];
    for (before, after) in edits {
        let reports =
            joined("13.6", "cart.verbose.txt", &fixture("cart.js").replace(before, after), None);
        let totals = reports.iter().map(|report| &report.frames[0].place);
        assert!(
            totals.into_iter().all(|it| it.instruction.is_none() && it.doubt.is_some()),
            "{after}"
        );
    }
    let reports = joined("13.6", "cart.verbose.txt", &fixture("cart.js"), Some("14.6"));
    assert!(reports[..2].iter().all(|it| it.place.instruction.is_none()));
}

#[test]
fn listings_serve_in_the_log_or_beside_it() {
    for release in RELEASES {
        let [log, listing] =
            ["verbose", "bytecode"].map(|it| fixture(&format!("{release}/cart.{it}.txt")));
        let mixed = format!("{listing}some output\n{log}");
        for files in [&[("log", &*mixed)][..], &[("log", &log), ("listing", &listing)]] {
            let reports = reports(&open(files, None).unwrap());
            assert_eq!(reports[1].place.instruction.as_deref().map(|it| &it[..6]), Some("Add r0"));
            assert_eq!(reports[2].place.name.as_deref(), Some("price"));
        }
        let with_source =
            reports(&open(&[("log", &mixed), ("cart.js", &fixture("cart.js"))], None).unwrap());
        assert_eq!(value(&with_source[1], 0, "sum"), "2000000000");
    }
}

#[test]
fn a_trace_has_its_sources_feedback_and_shapes() {
    for release in RELEASES {
        let [log, journal] = ["deopts.txt", "v8.log"].map(|it| fixture(&format!("{release}/{it}")));
        let reports = reports(&open(&[("a", &log), ("b", &journal)], None).unwrap());
        assert_eq!(places(&reports), CART, "{release}");
        let slots = reports.iter().map(|report| report.slot.as_ref().unwrap().before.unwrap());
        assert!(slots.eq([Hint::NeverRan, Hint::SignedSmall, Hint::Monomorphic]), "{release}");

        let shapes = reports[2].shapes.as_ref().unwrap();
        let [expected, found] = [&shapes.expected[0], &shapes.found].map(|it| (&*it.text, it.line));
        assert_eq!([expected, found], [("{cents, qty}", Some(12)), ("{qty, cents}", Some(17))]);
    }
}

#[test]
fn the_function_that_deoptimizes_most_comes_first() {
    let log = fixture("13.6/kinds.verbose.txt") + &fixture("13.6/cart.verbose.txt").repeat(2);
    let list = open(&[("log", &log)], None).unwrap().list();
    let rows: Vec<_> =
        list.rows.iter().take(4).map(|it| (&*it.function, it.count, it.function_count)).collect();
    assert_eq!(rows, [("total", 2, 6), ("total", 2, 6), ("total", 2, 6), ("lazy", 1, 1)]);
}

#[test]
fn a_log_that_is_cut_off_names_no_wrong_place() {
    let (log, source) = (fixture("13.6/cart.verbose.txt"), fixture("cart.js"));
    for end in (0..log.len()).step_by(23) {
        let Ok(deopts) = open(&[("log", &log[..end]), ("cart.js", &source)], None) else {
            continue;
        };
        let reports = reports(&deopts);
        for (place, truth) in places(&reports).into_iter().zip(CART) {
            assert!(place == truth || place.0 == "?", "at {end}: {place:?}");
        }
    }
}

#[test]
fn damaged_files_never_panic() {
    let mut rng = fastrand::Rng::with_seed(15);
    let files = ["13.6/deopts.txt", "13.6/v8.log"].map(fixture);
    for _ in 0..60 {
        let [log, journal] = files.each_ref().map(|text| {
            let mut bytes = text.clone().into_bytes();
            for _ in 0..12 {
                let at = rng.usize(..bytes.len());
                let noise =
                    ["", "9999999999", ",", "\n", "\\", "é", "-1", ")", "0"][rng.usize(..9)];
                bytes.splice(at..(at + rng.usize(..12)).min(bytes.len()), noise.bytes());
            }
            String::from_utf8_lossy(&bytes).into_owned()
        });
        if let Ok(deopts) = open(&[("a", &log), ("b", &journal)], None) {
            assert!(deopts.text(None).contains("deoptimization"));
            assert_eq!(deopts.json(0, 100, None).unwrap().lines().count(), deopts.count());
        }
    }
}

#[test]
fn other_spaces_and_line_ends_change_nothing() {
    let (log, source) = (fixture("13.6/cart.verbose.txt"), fixture("cart.js"));
    let json = |log: &str| {
        let deopts = open(&[("log", log), ("cart.js", &source)], None).unwrap();
        deopts.json(0, usize::MAX, None).unwrap()
    };
    assert!(json(&log).contains(r#""variable":"sum","text":"2000000000""#));
    let spaced = log.replacen(", ", ",\u{a0}", 9).replace("  ", "\u{a0}\u{a0}");
    for variant in [spaced, log.replace('\n', "\r"), log.replace('\n', "\r\n")] {
        assert_eq!(json(&variant), json(&log));
    }
}
