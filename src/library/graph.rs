//! A finished graph, and the forms in which it can leave.

use super::{Error, GraphReport};
use crate::builder::BuildOptions;
use crate::bytecode::{Function, Offset, Register};
use crate::export::{dot, svg, turbolizer};
use crate::graph;
use crate::layout::GraphProjection;

/// What V8 knows when it builds a graph, and a listing does not show.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GraphOptions {
    /// Enter by on-stack replacement, at the loop whose `JumpLoop` has this offset.
    pub osr: Option<u32>,
    /// The register that holds `new.target`, such as `"r0"`. By default it is inferred.
    pub new_target: Option<String>,
    /// Whether a sloppy `eval` has added variables to the contexts. By default, as on a first call.
    pub extended_contexts: Option<bool>,
}

impl GraphOptions {
    pub(super) fn for_builder(&self) -> Result<BuildOptions, Error> {
        let register = |name: &str| {
            Register::named(name).ok_or_else(|| Error::invalid(format!("{name} is not a register")))
        };
        Ok(BuildOptions {
            osr: self.osr.map(Offset::from_raw),
            new_target: self.new_target.as_deref().map(register).transpose()?,
            extended_contexts: self.extended_contexts,
            ..BuildOptions::default()
        })
    }
}

/// The sea of nodes of one function.
pub struct Graph<'a> {
    pub(super) function: &'a Function,
    pub(crate) graph: graph::Graph,
}

impl Graph<'_> {
    pub fn report(&self) -> GraphReport {
        GraphReport::new(self.function, &self.graph)
    }

    /// A `--trace-turbo` file with one phase, which Turbolizer opens.
    pub fn to_turbolizer(&self) -> String {
        turbolizer::write(self.function, &self.graph)
    }

    pub fn to_dot(&self) -> String {
        dot::write(&self.graph)
    }

    /// The nodes in their basic blocks, as the page first shows them.
    pub fn to_svg(&self) -> String {
        svg::write(&self.graph, GraphProjection::Blocks)
    }
}
