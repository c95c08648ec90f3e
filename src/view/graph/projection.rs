//! Which drawing is asked for, as the page spells it.

use serde::Deserialize;
use tsify::Tsify;

use crate::layout;

/// The twin of [`layout::GraphProjection`].
#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum GraphProjection {
    Blocks,
    Sea(EdgeKinds),
    Neighbourhood { edges: EdgeKinds, centre: u32, radius: u32 },
}

/// The kinds of edge to draw.
#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct EdgeKinds {
    value: bool,
    context: bool,
    frame_state: bool,
    effect: bool,
    control: bool,
}

impl From<GraphProjection> for layout::GraphProjection {
    fn from(asked: GraphProjection) -> Self {
        match asked {
            GraphProjection::Blocks => Self::Blocks,
            GraphProjection::Sea(edges) => Self::Sea(edges.into()),
            GraphProjection::Neighbourhood { edges, centre, radius } => {
                Self::Neighbourhood { edges: edges.into(), centre, radius }
            }
        }
    }
}

impl From<EdgeKinds> for layout::EdgeKinds {
    fn from(EdgeKinds { value, context, frame_state, effect, control }: EdgeKinds) -> Self {
        Self { value, context, frame_state, effect, control }
    }
}
