//! One function under one set of options. Each pass runs when it is first asked for.

use std::cell::OnceCell;
use std::fmt::Display;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{layout, loops};
use crate::analysis::Analysis;
use crate::builder::{BuildError, BuildOptions};
use crate::bytecode::{Function, Hint, Offset, Register, Version};
use crate::listing::{self, Diagnostic};
use crate::optimizer::{Mode, Refusal};
use crate::trace::graph::GraphTrace;
use crate::trace::liveness::LivenessTrace;
use crate::trace::optimizer::OptimizerTrace;

#[wasm_bindgen]
pub struct Inspection {
    input: Function,
    warnings: Vec<Diagnostic>,
    mode: Mode,
    reads: Reads,
    build_options: BuildOptions,
    optimizer: OnceCell<Result<OptimizerTrace, Refusal>>,
    analysis: OnceCell<Analysis>,
    liveness: OnceCell<LivenessTrace>,
    graph: OnceCell<Result<GraphTrace, BuildError>>,
    pub(super) layout: layout::Cache,
    pub(super) loops: loops::Cache,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct InspectionOptions {
    #[tsify(optional, type = "string | undefined")]
    v8: Option<String>,
    mode: Mode,
    reads: Reads,
    #[tsify(optional, type = "number | undefined")]
    osr: Option<u32>,
    hints: Vec<ChosenHint>,
    #[tsify(optional, type = "string | undefined")]
    new_target: Option<String>,
    #[tsify(optional, type = "boolean | undefined")]
    extended_contexts: Option<bool>,
}

/// What liveness, the graph and the loops are computed from.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Reads {
    Listing,
    Optimized,
}

#[derive(Deserialize, Tsify)]
pub struct ChosenHint {
    offset: u32,
    hint: Hint,
}

#[derive(Serialize, Tsify)]
pub struct InspectionSummary {
    name: String,
    version: String,
    versions: Vec<String>,
    /// Parameters, then locals.
    registers: Vec<String>,
    warnings: Vec<Diagnostic>,
}

#[wasm_bindgen]
impl Inspection {
    /// Throws the listing's diagnostics if it cannot be read.
    pub fn open(text: &str, options: Ts<InspectionOptions>) -> Result<Inspection, JsValue> {
        let options = options.to_rust().map_err(js_error)?;
        let version =
            options.v8.as_deref().map(str::parse::<Version>).transpose().map_err(js_error)?;
        let read = listing::read(text, version).map_err(|diagnostics| {
            serde_wasm_bindgen::to_value(&diagnostics).unwrap_or_else(JsValue::from)
        })?;
        let hints =
            options.hints.iter().map(|chosen| (Offset::from_raw(chosen.offset), chosen.hint));
        Ok(Self {
            input: read.function,
            warnings: read.warnings,
            mode: options.mode,
            reads: options.reads,
            build_options: BuildOptions {
                osr: options.osr.map(Offset::from_raw),
                hints: hints.collect(),
                new_target: options.new_target.as_deref().map(register_named).transpose()?,
                extended_contexts: options.extended_contexts,
            },
            optimizer: OnceCell::new(),
            analysis: OnceCell::new(),
            liveness: OnceCell::new(),
            graph: OnceCell::new(),
            layout: layout::Cache::default(),
            loops: loops::Cache::default(),
        })
    }

    pub fn summary(&self) -> Result<Ts<InspectionSummary>, JsError> {
        let parameters = (0..self.input.parameter_count).map(Register::parameter);
        let registers = parameters.chain((0..self.input.register_count).map(Register::local));
        send(&InspectionSummary {
            name: self.input.name.clone(),
            version: self.input.version.to_string(),
            versions: Version::ALL.iter().map(Version::to_string).collect(),
            registers: registers.map(|register| register.to_string()).collect(),
            warnings: self.warnings.clone(),
        })
    }
}

impl Inspection {
    pub(super) fn build_options(&self) -> &BuildOptions {
        &self.build_options
    }

    pub(super) fn optimizer(&self) -> Result<&OptimizerTrace, JsError> {
        self.optimized().as_ref().map_err(js_error)
    }

    /// What liveness, the graph and the loops read. The input, if the optimizer refuses it.
    pub(super) fn subject(&self) -> &Function {
        match self.reads {
            Reads::Listing => &self.input,
            Reads::Optimized => {
                self.optimized().as_ref().map_or(&self.input, OptimizerTrace::output)
            }
        }
    }

    pub(super) fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| Analysis::new(self.subject()))
    }

    pub(super) fn liveness(&self) -> &LivenessTrace {
        self.liveness.get_or_init(|| LivenessTrace::record(self.subject()))
    }

    pub(super) fn graph(&self) -> Result<&GraphTrace, JsError> {
        let record = || GraphTrace::record(self.subject(), self.analysis(), &self.build_options);
        self.graph.get_or_init(record).as_ref().map_err(js_error)
    }

    fn optimized(&self) -> &Result<OptimizerTrace, Refusal> {
        self.optimizer.get_or_init(|| OptimizerTrace::record(&self.input, self.mode))
    }
}

pub(super) fn send<T: Tsify + Serialize>(view: &T) -> Result<Ts<T>, JsError> {
    Ts::from_rust(view).map_err(js_error)
}

pub(super) fn js_error(error: impl Display) -> JsError {
    JsError::new(&error.to_string())
}

/// Guards an index that came from JavaScript.
pub(super) fn within(index: usize, count: usize, what: &str) -> Result<usize, JsError> {
    if index < count { Ok(index) } else { Err(js_error(format!("there is no {what} {index}"))) }
}

pub(super) fn register_named(name: &str) -> Result<Register, JsError> {
    Register::named(name).ok_or_else(|| js_error(format!("{name} is not a register")))
}
