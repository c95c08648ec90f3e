//! A finished run, read from its log. The program itself runs elsewhere: see [`host`].

mod host;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::boundary::{Sent, now, receive, send, send_all};
use crate::session::run::{self, RunFeedback, RunRequest, listing_name};
use crate::session::{Error, Input, Options};
use crate::view::run::*;

/// Throws if the file, the listing or a call cannot be read. Gives the run's limit in milliseconds.
#[wasm_bindgen(js_name = checkRun)]
pub fn check_run(request: Ts<RunRequest>) -> Result<f64, Error> {
    let request = receive(request)?;
    request.runnable()?;
    Ok(request.limits()?.milliseconds)
}

/// What a call names a listing's function by.
#[wasm_bindgen(js_name = runName)]
pub fn run_name(listing: &str, options: Ts<Options>) -> Result<String, Error> {
    Ok(listing_name(&Input::read(listing, receive(options)?.version()?)?.given))
}

/// What [`Run::broken`] does and does not cover.
#[wasm_bindgen(js_name = runScope)]
pub fn run_scope() -> String {
    SCOPE.to_owned()
}

/// `index` is that of a function among the file's functions, and 0 for a listing.
#[wasm_bindgen]
pub struct Run(run::Run);

#[wasm_bindgen]
impl Run {
    #[wasm_bindgen(constructor)]
    pub fn new(
        request: Ts<RunRequest>,
        log: &[u8],
        ending: Option<Ts<RunEnding>>,
    ) -> Result<Run, Error> {
        run::Run::new(&receive(request)?, log, ending.map(receive).transpose()?, now).map(Self)
    }

    pub fn summary(&self) -> Sent<RunSummary> {
        send(&self.0.summary())
    }

    pub fn step(&self, step: usize) -> Sent<RunStep> {
        send(&self.0.step(step)?)
    }

    pub fn entries(&self, object: u32, step: usize) -> Sent<RunEntries> {
        send(&self.0.entries(object, step)?)
    }

    #[wasm_bindgen(js_name = "move")]
    pub fn moved(&self, step: usize, how: Ts<RunMove>) -> Result<u32, Error> {
        self.0.moved(step, receive(how)?)
    }

    pub fn visit(
        &self,
        index: usize,
        place: Ts<RunPlace>,
        step: usize,
        forwards: bool,
    ) -> Result<Option<u32>, Error> {
        self.0.visit(index, receive(place)?, step, forwards)
    }

    #[wasm_bindgen(js_name = firstStep)]
    pub fn first_step(&self, index: usize) -> Result<Option<u32>, Error> {
        self.0.first_step(index)
    }

    pub fn counts(&self, index: usize) -> Sent<RunCounts> {
        send(&self.0.counts(index)?)
    }

    pub fn feedback(&self, index: usize) -> Sent<RunFeedback> {
        send(&self.0.feedback(index)?)
    }

    pub fn graph(
        &self,
        step: usize,
        index: usize,
        options: Ts<Options>,
    ) -> Result<Option<Ts<RunGraph>>, Error> {
        self.0.graph(step, index, receive(options)?)?.as_ref().map(send).transpose()
    }

    pub fn loops(
        &self,
        step: usize,
        index: usize,
        options: Ts<Options>,
    ) -> Result<Vec<Ts<RunLoop>>, Error> {
        send_all(&self.0.loops(step, index, receive(options)?)?)
    }

    pub fn broken(
        &self,
        index: usize,
        options: Ts<Options>,
    ) -> Result<Option<Ts<BrokenSpeculation>>, Error> {
        self.0.broken(index, receive(options)?)?.as_ref().map(send).transpose()
    }
}
