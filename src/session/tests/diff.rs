use crate::session::{Input, Options, Session, Source, SourceOptions};
use crate::view::export::diff::{DiffReport, Likeness};

/// Of the function called `name`, or of the top level.
fn compiled(text: &str, name: &str) -> Session {
    let source = Source::new(text, &SourceOptions::default()).unwrap();
    let entry = source.entries().iter().find(|it| it.name == name).unwrap();
    Session::new(source.input(entry.index as usize, None).unwrap(), Options::default()).unwrap()
}

fn listed(text: &str) -> Session {
    Session::new(Input::read(text, None).unwrap(), Options::default()).unwrap()
}

/// `«a|b»` in the text gives its two versions.
fn versions(text: &str, name: &str) -> DiffReport {
    let (before, rest) = text.split_once('«').unwrap();
    let (choices, after) = rest.split_once('»').unwrap();
    let (a, b) = choices.split_once('|').unwrap();
    let [a, b] = [a, b].map(|choice| compiled(&format!("{before}{choice}{after}"), name));
    assert_eq!(a.diff(&a).verdict, Likeness::Identical, "{text}");
    assert_eq!(a.diff(&b).verdict, b.diff(&a).verdict, "{text}");
    a.diff(&b)
}

#[test]
fn programs_that_behave_differently_are_different() {
    let long = "x".repeat(2000);
    let in_f = [
        "function f(){return ()=>«1|2»}",
        "function f(){return ()=>()=>({get x(){return «1|2»}})}",
        "function f(){return «()=>1|function(){return 1}»}",
        "function f(){return function «a|b»(){}}",
        "function f(){return {admin:false,limits:[1,2,«3|4»]}}",
        "function f(){return {«admin|owner»:false}}",
        "function f(){return [«0|-0»,1.5]}",
        "function f(){return [1,«undefined|»,2]}",
        "function f(){return [«'a\", \"b'|'a','b'»]}",
        "function f(){return {a:{«__proto__:null|»}}}",
        "function f(a){return a*«1234567.5|1234571.25»}",
        "function f(){return «1|2»8446744073709551616000000000000000000000000000000000000000000000000000000000000000n}",
        &format!("function f(){{return '{long}«a|b»'}}"),
        "function f(){return '\\ud80«0|1»'}",
        "function f(){return '«\\n|\\\\n»'}",
        "function f(o){«|'use strict';»o.x=1;return this}",
        "function f(){return «new.target|undefined»}",
        "function f(){«return new.target|var u;return u»}",
        "function f(sql){return sql`«SELECT 1|DROP TABLE t»`}",
        "function f(){return class{«|static »open(){return 1}}}",
        "function f(){return class{«|get »open(){return 1}}}",
        "function f(){return class{#p=«1|2»}}",
        "function f(){return class{static{g(«1|2»)}}}",
        "function f(){let «a|b»=1;return s=>eval(s)}",
        "import {«min|max» as m} from 'x'; export function f(a){return m(a)}",
        "import {min} from '«x|y»'; export function f(a){return min(a)}",
    ];
    let at_the_top = [
        "var «a|b»",
        "let «a|b»=1",
        "import '«x|y»'",
        "import «'x';import 'y'|'y';import 'x'»",
        "import * as m from '«x|y»'; m.go()",
        "export * from '«x|y»'",
        "let v=1; export {v as «a|b»}",
    ];
    let both = in_f.iter().flat_map(|text| [(text, "f"), (text, "")]);
    for (text, name) in both.chain(at_the_top.iter().map(|text| (text, ""))) {
        let report = versions(text, name);
        assert_eq!(report.verdict, Likeness::Different, "{text}");
        assert!(report.unseen.is_empty());
    }
}

#[test]
fn spelling_and_the_names_of_variables_do_not_count() {
    for text in [
        "function f(a){return «[0x10,'b']|[ 16 , \"\\x62\" ] /* ! */»}",
        "function f(«a){return ()=>a|b){return ()=>b»}",
        "let a=1,b=2; export {«a, b|b, a»}",
    ] {
        assert_eq!(versions(text, "").verdict, Likeness::Identical, "{text}");
    }
    let copied = versions("function f(){return a=>{«return a|let b=a;return b»}}", "f");
    assert_eq!(copied.verdict, Likeness::Equivalent);
}

#[test]
fn the_reason_names_the_nested_function_and_the_constants() {
    let report = versions("function f(){\nreturn function g(){return [1,«2|3»]}}", "f");
    assert_eq!(report.reason.unwrap(), "in g on line 2, the constants differ: [1, 2] and [1, 3]");
    assert!(report.at.unwrap()[0].instruction.starts_with("CreateClosure"));
}

#[test]
fn a_verdict_on_listings_says_what_they_do_not_show() {
    let unseen = |text: &str| listed(text).diff(&listed(text)).unseen;
    assert_eq!(unseen("Ldar a0\nAddSmi [1]\nReturn"), [""; 0]);
    assert_eq!(unseen("Ldar r0\nReturn"), ["new.target"]);
    assert_eq!(unseen("LdaConstant [0]\nReturn"), ["constants"]);
    assert_eq!(unseen("LdaConstant <HeapNumber 1.23457e+06>\nReturn"), ["exact numbers"]);
    assert_eq!(unseen("SetNamedProperty a0, \"x\"\nReturn"), ["strictness"]);

    let text = "CreateClosure <SharedFunctionInfo g>, [0], #0\nLdar <this>\nReturn";
    assert_eq!(
        listed(text).diff(&listed(text)).to_string(),
        "identical, except perhaps in what a listing does not show: nested functions, strictness\n"
    );
}

#[test]
fn source_matches_its_own_listing_as_far_as_that_shows() {
    let source = compiled("function f(a){return a*1234567.5}", "f");
    let listing =
        |number| listed(&format!("LdaConstant <HeapNumber {number}>\nMul a0, [0]\nReturn"));
    let report = source.diff(&listing("1.23457e+06"));
    assert_eq!((report.verdict, &report.unseen[..]), (Likeness::Identical, &["exact numbers"][..]));
    assert_eq!(source.diff(&listing("1.23458e+06")).verdict, Likeness::Different);
}
