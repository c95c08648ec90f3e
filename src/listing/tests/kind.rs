use super::*;
use crate::listing::is_listing;

#[test]
fn a_listing_is_known_in_any_form() {
    let whole = sample(Version::V13_6, "sampleCatch");
    let forms = [
        &whole,
        &whole[whole.find("Parameter count").unwrap()..],
        &format!("It's `f`:\n```js\nfunction f() {{}}\n```\n```\n{whole}```\n"),
        BY_HAND,
        GOLDEN,
        fixture!("published/numbered.txt"),
        fixture!("published/oneline.txt"),
        "  0x2b1755c243e7 @ 0 : 0c LdaZero",
        "// by hand\nLdar a0\nReturn",
        "LdaZero\nReturn",
        "B(LdaZero),\nB(Return),",
        "ldazero",
    ];
    for text in forms {
        assert!(is_listing(text), "{text}");
    }
}

#[test]
fn source_that_quotes_a_listing_is_source() {
    let listing = sample(Version::V13_6, "sampleSum");
    let commented: String = listing.lines().map(|line| format!("// {line}\n")).collect();
    let quoting = [
        format!("/*\n{listing}*/\nfunction f() {{}}"),
        format!("/*\n{listing}*/\nfunction f( {{"),
        format!("{commented}f();"),
        format!("const tick = /[/`]/, text = `${{{{ a: `}}` }}.a}}\n{listing}`;"),
        format!("const text = {listing:?};"),
        format!("const text = '\\\n{}';", listing.replace('\n', "\\\n")),
    ];
    let plain = [
        "",
        "Foo",
        "return;",
        "export {\n  Add,\n  Return\n};",
        "x = {\n1: Add,\n}",
        "Add(1);\nf()",
    ];
    for text in quoting.iter().map(String::as_str).chain(plain) {
        assert!(!is_listing(text), "{text}");
    }
}
