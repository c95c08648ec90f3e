use expect_test::expect;

use crate::builder::BuildOptions;
use crate::builder::tests::{parse, verified};
use crate::bytecode::Constant;
use crate::graph::Graph;

/// A function whose name and only string are both `text`.
pub fn returning(text: &str) -> Graph {
    let mut function = parse("LdaConstant \"x\"\nReturn");
    function.name = text.to_owned();
    for constant in function.constants.values_mut() {
        *constant = Constant::Object(format!("<String[{}]: #{text}>", text.len()));
    }
    verified(&function, &BuildOptions::default())
}

#[test]
fn quotes_escapes_and_entities_stay_text() {
    expect![[""]].assert_eq(&super::write(&returning("\"] \\N &lt;\n\\")));
}
