//! The induction variable analysis, for the page.

use std::cell::OnceCell;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::inspection::{Inspection, js_error, send, within};
use crate::builder::BuildError;
use crate::trace::Timeline;
use crate::trace::loops::{Argument, LoopTrace, LoopsStep, LoopsView};

/// What an inspection keeps of the analysis between calls.
#[derive(Default)]
pub struct Cache(OnceCell<Result<LoopTrace, BuildError>>);

#[wasm_bindgen]
impl Inspection {
    #[wasm_bindgen(js_name = loopsTimeline)]
    pub fn loops_timeline(&self) -> Result<Ts<Timeline>, JsError> {
        send(&self.loop_trace()?.timeline(self.subject()))
    }

    #[wasm_bindgen(js_name = loopsStep)]
    pub fn loops_step(&self, index: usize) -> Result<Ts<LoopsStep>, JsError> {
        let trace = self.loop_trace()?;
        send(&trace.step(self.subject(), within(index, trace.step_count(), "step")?))
    }

    /// Each of `given` is an argument such as `a1=10`. One that cannot be read counts as missing,
    /// and comes back in `rejected`.
    #[wasm_bindgen(js_name = loopsView)]
    pub fn loops_view(&self, given: Vec<String>) -> Result<Ts<LoopsView>, JsError> {
        let parsed: Vec<_> = given.iter().map(|text| text.parse::<Argument>()).collect();
        let arguments: Vec<_> = parsed.iter().flatten().copied().collect();
        let rejected =
            given.into_iter().zip(parsed).filter(|(_, it)| it.is_err()).map(|(text, _)| text);
        send(&LoopsView {
            rejected: rejected.collect(),
            ..self.loop_trace()?.view(self.subject(), &arguments)
        })
    }
}

impl Inspection {
    fn loop_trace(&self) -> Result<&LoopTrace, JsError> {
        let record = || LoopTrace::record(self.subject(), self.analysis(), self.build_options());
        self.loops.0.get_or_init(record).as_ref().map_err(js_error)
    }
}
