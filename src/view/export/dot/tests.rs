use expect_test::expect;

use crate::builder::BuildOptions;
use crate::builder::tests::{parse, verified};
use crate::bytecode::Constant;
use crate::layout::Diagram;
use crate::view::graph::diagram;
use crate::view::names::Names;

/// A function whose name and only string are both `text`.
pub fn returning(text: &str) -> Diagram {
    let mut function = parse("LdaConstant \"x\"\nReturn");
    function.name = text.to_owned();
    let string = Constant::Described(format!("<String[{}]: #{text}>", text.len()));
    function.constants = vec![string].into();
    diagram(&function, &verified(&function, &BuildOptions::default()), &Names::default())
}

#[test]
fn quotes_escapes_and_entities_stay_text() {
    expect![[r##"
        digraph "\"] \\N &amp;lt; \\" {
          node [shape=box, style="rounded,filled", fontname=monospace, height=0.3]
          edge [arrowsize=0.6]
          n0 [label="n0 Start", fillcolor="#eceff3"]
          n1 [label="n1 Parameter <this>", fillcolor="#ffffff"]
          n3 [label="n3 Parameter <context>", fillcolor="#ffffff"]
          n4 [label="n4 HeapConstant NativeContext", fillcolor="#ffffff"]
          n5 [label="n5 JSStackCheck", fillcolor="#e6eefd"]
          n6 [label="n6 StateValues dense", fillcolor="#ffffff"]
          n7 [label="n7 StateValues dense", fillcolor="#ffffff"]
          n8 [label="n8 HeapConstant optimized_out", fillcolor="#ffffff"]
          n9 [label="n9 Parameter <closure>", fillcolor="#ffffff"]
          n10 [label="n10 FrameState", fillcolor="#ffffff"]
          n11 [label="n11 HeapConstant \"\"] \\N &amp;lt;·\\\"", fillcolor="#ffffff"]
          n12 [label="n12 NumberConstant 0", fillcolor="#ffffff"]
          n13 [label="n13 Return", fillcolor="#eceff3"]
          n14 [label="n14 End", fillcolor="#eceff3"]
          n0 -> n1 [color="#1f58c7"]
          n0 -> n3 [color="#1f58c7"]
          n4 -> n5 [color="#176b39", style=dashed]
          n10 -> n5 [color="#8a92a0", style=dashed]
          n0 -> n5 [color="#b8601f"]
          n0 -> n5 [color="#3c4556", penwidth=2]
          n1 -> n6 [color="#1f58c7"]
          n0 -> n9 [color="#1f58c7"]
          n6 -> n10 [color="#1f58c7"]
          n7 -> n10 [color="#1f58c7"]
          n8 -> n10 [color="#1f58c7"]
          n3 -> n10 [color="#1f58c7"]
          n9 -> n10 [color="#1f58c7"]
          n0 -> n10 [color="#8a92a0", style=dashed]
          n12 -> n13 [color="#1f58c7"]
          n11 -> n13 [color="#1f58c7"]
          n5 -> n13 [color="#b8601f"]
          n5 -> n13 [color="#3c4556", penwidth=2]
          n13 -> n14 [color="#3c4556", penwidth=2]
        }
    "##]]
    .assert_eq(&super::write(&returning("\"] \\N &lt;\n\\")));
}
