//! A turbo trace, for the page and the command.

use js_sys::Function;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::boundary::{Sent, receive, send, send_all};
use super::file::FileText;
use crate::session::{self, Error, Format, Options, SourceOptions};
use crate::view::graph::{GraphDrawing, GraphProjection};
use crate::view::turbo::*;

#[wasm_bindgen]
pub struct TurboTrace(session::TurboTrace);

#[wasm_bindgen]
impl TurboTrace {
    /// Throws if the text is not a turbo trace. `progress` is given shares of it, from 0 to 1.
    #[wasm_bindgen(constructor)]
    pub fn new(file: FileText, progress: Option<Function>) -> Result<Self, Error> {
        let mut tell = |share: f64| {
            _ = progress.as_ref().map(|it| it.call1(&JsValue::UNDEFINED, &share.into()));
        };
        session::TurboTrace::new(file.into(), &mut tell).map(Self)
    }

    pub fn summary(&self) -> Sent<TraceSummary> {
        send(&self.0.summary())
    }

    pub fn subject(&self) -> Result<Option<Ts<TraceSubject>>, Error> {
        self.0.subject().as_ref().map(send).transpose()
    }

    pub fn program(&self) -> Sent<TraceProgram> {
        send(&self.0.program())
    }

    #[wasm_bindgen(js_name = phaseNamed)]
    pub fn phase_named(&self, name: &str) -> Result<usize, Error> {
        self.0.phase_named(name)
    }

    pub fn view(&self, phase: usize) -> Sent<PhaseView> {
        send(&self.0.view(phase)?)
    }

    pub fn drawing(&self, phase: usize, view: Ts<GraphProjection>) -> Sent<GraphDrawing> {
        send(&self.0.drawing(phase, receive(view)?.into())?)
    }

    pub fn lines(&self, phase: usize) -> Result<Vec<Ts<PhaseLine>>, Error> {
        send_all(&self.0.lines(phase)?)
    }

    pub fn node(&self, phase: usize, number: u32) -> Sent<PhaseNode> {
        send(&self.0.node(phase, number)?)
    }

    pub fn follow(
        &self,
        phase: usize,
        number: u32,
        to: usize,
    ) -> Result<Option<Ts<Followed>>, Error> {
        self.0.follow(phase, number, to)?.as_ref().map(send).transpose()
    }

    #[wasm_bindgen(js_name = isOf)]
    pub fn is_of(&self, listing: &str) -> bool {
        self.0.is_of(listing)
    }

    pub fn compare(&self, listing: &str, options: Ts<Options>) -> Sent<Verdict> {
        send(&self.0.compare(listing, receive(options)?)?)
    }

    #[wasm_bindgen(js_name = compareSource)]
    pub fn compare_source(
        &self,
        source: &str,
        parsing: Ts<SourceOptions>,
        index: usize,
        options: Ts<Options>,
    ) -> Sent<Verdict> {
        send(&self.0.compare_source(source, &receive(parsing)?, index, receive(options)?)?)
    }

    pub fn excerpt(&self, phase: usize, budget: usize) -> Sent<TraceExcerpt> {
        send(&self.0.excerpt(phase, budget)?)
    }

    #[wasm_bindgen(js_name = printEntry)]
    pub fn print_entry(&self, phase: usize, format: Ts<Format>) -> Result<String, Error> {
        self.0.print_entry(phase, receive(format)?)
    }

    pub fn print(&self, phase: usize, format: Ts<Format>) -> Result<String, Error> {
        self.0.print(phase, receive(format)?)
    }

    pub fn svg(&self, phase: usize, view: Ts<GraphProjection>) -> Result<String, Error> {
        self.0.svg(phase, receive(view)?.into())
    }
}
