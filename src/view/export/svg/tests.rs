use super::write;
use crate::layout::GraphProjection;
use crate::layout::tests::ALL;
use crate::view::export::dot::tests::returning;

#[test]
fn markup_and_control_characters_stay_text() {
    let graph = returning("</text><a>&\0\u{ffff}");
    for projection in [GraphProjection::Blocks, GraphProjection::Sea(ALL)] {
        let svg = write(&graph, projection);
        assert!(svg.contains("<title>&lt;/text&gt;&lt;a&gt;&amp;\u{fffd}\u{fffd}</title>"));
        assert!(svg.contains("\"&lt;/text&gt;&lt;a&gt;&amp;·\u{fffd}\""));
        assert!(!svg.contains("<a>") && !svg.contains(['\0', '\u{ffff}']));
    }
}
