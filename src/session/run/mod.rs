//! A run: what is asked for, and the questions that its log can answer.
//!
//! The sandbox and the reader of the log each make the same [`Program`] from one [`RunRequest`], so
//! the log names functions and instructions, and carries neither.

mod request;

use std::cell::RefCell;
use std::rc::Rc;

pub use request::{RunRequest, listing_name};
use serde::Serialize;
use tsify::Tsify;

use super::{ChosenHint, Clock, Error, Input, Options, Session, SlotHint, within};
use crate::bytecode::FunctionId;
use crate::interpreter::feedback::Site;
use crate::interpreter::{FunctionKey, Limits, Program};
use crate::trace::run::{Recording, Time};
use crate::view::run::*;

pub struct Run {
    program: Program,
    inputs: request::Inputs,
    limits: Limits,
    recording: Recording,
    ending: Option<RunEnding>,
    /// By id, each function's index among those that V8 prints.
    indexes: Vec<Option<u32>>,
    clock: Clock,
    /// The one whose graph or loops were asked for last.
    followed: RefCell<Option<(usize, Options, Rc<Session>)>>,
}

/// A run's feedback for one function, as the fields of [`Options`] that take it.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct RunFeedback {
    pub feedback: Vec<SlotHint>,
    pub embedded: Vec<ChosenHint>,
}

impl Run {
    pub fn new(
        request: &RunRequest,
        log: &[u8],
        ending: Option<RunEnding>,
        clock: Clock,
    ) -> Result<Self, Error> {
        let (program, inputs) = request.program(request.record.then_some(clock))?;
        let mut indexes = Vec::new();
        for (index, id) in (0..).zip(inputs.ids()) {
            indexes.resize(indexes.len().max(id.index() + 1), None);
            indexes[id.index()] = Some(index);
        }
        let (limits, recording) = (request.limits()?, Recording::read(log));
        Ok(Self {
            program,
            inputs,
            limits,
            recording,
            ending,
            indexes,
            clock,
            followed: RefCell::default(),
        })
    }

    pub fn summary(&self) -> RunSummary {
        self.viewer().summary(self.ending)
    }

    pub fn step(&self, step: usize) -> Result<RunStep, Error> {
        Ok(self.viewer().step(self.time(step)?))
    }

    pub fn entries(&self, object: u32, step: usize) -> Result<RunEntries, Error> {
        Ok(self.viewer().entries(object, self.time(step)?))
    }

    pub fn moved(&self, step: usize, how: RunMove) -> Result<Time, Error> {
        Ok(self.recording.moved(self.time(step)?, how.into()))
    }

    pub fn visit(
        &self,
        function: usize,
        place: RunPlace,
        step: usize,
        forwards: bool,
    ) -> Result<Option<Time>, Error> {
        Ok(self.viewer().visit(self.key(function)?, place, self.time(step)?, forwards))
    }

    pub fn first_step(&self, function: usize) -> Result<Option<Time>, Error> {
        Ok(self.viewer().first_step(self.key(function)?))
    }

    pub fn counts(&self, function: usize) -> Result<RunCounts, Error> {
        Ok(self.viewer().counts(self.key(function)?))
    }

    pub fn feedback(&self, function: usize) -> Result<RunFeedback, Error> {
        let (key, mut all) = (self.key(function)?, RunFeedback::default());
        let bytecode = self.program.bytecode(key);
        for (site, hint) in self.viewer().hints(key) {
            let hint = hint.into();
            match site {
                Site::Slot(slot) => all.feedback.push(SlotHint { slot, hint }),
                Site::Embedded(at) => {
                    all.embedded.push(ChosenHint { offset: bytecode.offset_of(at).raw(), hint });
                }
            }
        }
        Ok(all)
    }

    /// None with OSR, whose graph does not start where the run did.
    pub fn graph(
        &self,
        step: usize,
        function: usize,
        options: Options,
    ) -> Result<Option<RunGraph>, Error> {
        let (key, time) = (self.key(function)?, self.time(step)?);
        if options.osr.is_some() || self.recording.last_in(key, time).is_none() {
            return Ok(None);
        }
        Ok(self.viewer().graph(key, time, self.session(function, options)?.graph_trace()?))
    }

    pub fn loops(
        &self,
        step: usize,
        function: usize,
        options: Options,
    ) -> Result<Vec<RunLoop>, Error> {
        let (key, time) = (self.key(function)?, self.time(step)?);
        Ok(self.viewer().loops(key, time, self.session(function, options)?.analysis()))
    }

    /// In the graph of the whole function with this run's feedback, whatever `options` has.
    pub fn broken(
        &self,
        function: usize,
        options: Options,
    ) -> Result<Option<BrokenSpeculation>, Error> {
        let RunFeedback { feedback, embedded } = self.feedback(function)?;
        let options =
            Options { feedback: Some(feedback), embedded, hints: Vec::new(), osr: None, ..options };
        let session = self.session(function, options)?;
        Ok(self.viewer().broken(self.key(function)?, session.graph()?, session.analysis()))
    }

    fn session(&self, function: usize, options: Options) -> Result<Rc<Session>, Error> {
        let mut followed = self.followed.borrow_mut();
        if let Some((_, _, session)) =
            followed.as_ref().filter(|it| it.0 == function && it.1 == options)
        {
            return Ok(session.clone());
        }
        let key = self.key(function)?;
        let input: Input = self.inputs.input(key.id);
        let session = Rc::new(Session::new(input, options.clone())?.stepped(self.clock));
        let (shown, ran) = (&session.subject().code, &self.program.bytecode(key).code);
        if !shown
            .iter()
            .map(|it| (it.form, &it.operands))
            .eq(ran.iter().map(|it| (it.form, &it.operands)))
        {
            return Err(Error::refused("the run was of other bytecode than these options give"));
        }
        *followed = Some((function, options, session.clone()));
        Ok(session)
    }

    fn viewer(&self) -> RunViewer<'_> {
        let Self { program, recording, limits, indexes, .. } = self;
        RunViewer { program, recording, limits: *limits, indexes }
    }

    fn key(&self, function: usize) -> Result<FunctionKey, Error> {
        let id: Option<FunctionId> = self.inputs.ids().nth(function);
        let missing = || Error::invalid(format!("there is no function #{function}"));
        Ok(FunctionKey { unit: 0, id: id.ok_or_else(missing)? })
    }

    fn time(&self, step: usize) -> Result<Time, Error> {
        within(step, self.recording.steps.len(), "step").map(|step| step as Time)
    }
}
