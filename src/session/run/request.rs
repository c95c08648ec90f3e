//! What to run, and the [`Program`] that it comes to.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use oxc_syntax::identifier::is_identifier_name;
use oxc_syntax::keyword::is_reserved_keyword;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use tsify::Tsify;

use crate::analysis::Analysis;
use crate::builder::inferred_new_target;
use crate::bytecode::{Function, FunctionId};
use crate::interpreter::{Limits, Program, Unit};
use crate::javascript::{Script, SourceKind, tree};
use crate::optimizer::Mode;
use crate::session::options::register_named;
use crate::session::{
    Clock, Compiled, Error, Input, Options, Reads, Session, Source, SourceOptions,
};

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct RunRequest {
    /// A file of JavaScript or TypeScript, unless there is a `listing`.
    #[tsify(type = "string | undefined")]
    pub source: Option<String>,
    pub source_options: SourceOptions,
    /// One function's bytecode. It is declared as a global, for a call to name.
    #[tsify(type = "string | undefined")]
    pub listing: Option<String>,
    /// They choose the bytecode that runs, which is a session's subject.
    pub options: Options,
    /// Code to run after the file, in order. Feedback is that of the file and the first.
    pub calls: Vec<String>,
    /// Whether every step is kept.
    pub record: bool,
    pub limits: RunLimits,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct RunLimits {
    /// Of bytecodes. By default 2,000,000 if they are recorded, and else none.
    #[tsify(type = "number | undefined")]
    pub steps: Option<f64>,
    /// By default 5 if steps are recorded, and else 10.
    #[tsify(type = "number | undefined")]
    pub seconds: Option<f64>,
    /// Of the recording and the output. By default 100.
    #[tsify(type = "number | undefined")]
    pub megabytes: Option<f64>,
}

/// Where a session on one of the file's functions starts.
pub(super) enum Inputs {
    Source(Arc<Script>),
    Listing(Input),
}

impl RunRequest {
    pub fn limits(&self) -> Result<Limits, Error> {
        let RunLimits { steps, seconds, megabytes } = self.limits;
        let steps = steps.unwrap_or(if self.record { 2e6 } else { f64::INFINITY });
        let seconds = seconds.unwrap_or(if self.record { 5.0 } else { 10.0 });
        let megabytes = megabytes.unwrap_or(100.0);
        if ![steps, seconds, megabytes].iter().all(|&limit| limit > 0.0) || megabytes > 1000.0 {
            return Err(Error::invalid(
                "a limit is above 0, and that on the recording at most 1000 MB",
            ));
        }
        let bytes = (megabytes * f64::from(1 << 20)) as usize;
        Ok(Limits { steps: steps as u64, milliseconds: seconds * 1000.0, bytes })
    }

    /// For the interpreter. It parses everything, and generates nothing yet.
    pub fn runnable(&self) -> Result<Program, Error> {
        Ok(self.program(None)?.0)
    }

    /// With a clock, instructions have the lines of the listing that a stepped session shows.
    pub(super) fn program(&self, clock: Option<Clock>) -> Result<(Program, Inputs), Error> {
        let Options { mode, reads, .. } = self.options;
        let options = Options { mode, reads, ..Options::default() };
        let (first, inputs) = match &self.listing {
            Some(text) => {
                let input = Input::read(text, self.options.version()?)?;
                (self.listing_unit(&input, options)?, Inputs::Listing(input))
            }
            None => {
                let text = self.source.as_deref().unwrap_or_default();
                let v8 = self.source_options.v8.clone().or_else(|| self.options.v8.clone());
                let source =
                    Source::new(text, &SourceOptions { v8, ..self.source_options.clone() })?;
                let script = source.script();
                let is_called = !self.calls.is_empty();
                (
                    source_unit(script, text, options, is_called, clock),
                    Inputs::Source(script.clone()),
                )
            }
        };
        let v8 = match &inputs {
            Inputs::Source(script) => Some(script.version.to_string()),
            Inputs::Listing(_) => None,
        };
        let plain = SourceOptions { v8, detect_module: Some(false), ..SourceOptions::default() };
        let mut units = vec![first];
        for (call, which) in self
            .calls
            .iter()
            .zip(["the call"].into_iter().chain(std::iter::repeat("the second call")))
        {
            let source = Source::new(call, &plain).map_err(|error| match error {
                Error::Unreadable(faults) => {
                    Error::invalid(format!("{which} does not parse: {}", faults[0].message))
                }
                other => other,
            })?;
            units.push(source_unit(source.script(), call, Options::default(), false, None));
        }
        Ok((Program { units }, inputs))
    }

    fn listing_unit(&self, input: &Input, options: Options) -> Result<Unit, Error> {
        let function = Session::new(input.clone(), options)?.subject().clone();
        let new_target = self.options.new_target.as_deref().map(register_named).transpose()?;
        let new_target =
            new_target.or_else(|| inferred_new_target(&function, &Analysis::new(&function)));
        Ok(Unit::Listing {
            name: listing_name(&function),
            function: Arc::new(function),
            new_target,
        })
    }
}

/// What a call names a listing's function by.
pub fn listing_name(function: &Function) -> String {
    let name = function.name.as_str();
    let is_taken = is_reserved_keyword(name) || ["undefined", "NaN", "Infinity"].contains(&name);
    if is_identifier_name(name) && !is_taken { name } else { "f" }.to_owned()
}

fn source_unit(
    script: &Arc<Script>,
    text: &str,
    options: Options,
    is_called: bool,
    clock: Option<Clock>,
) -> Unit {
    let (inputs, generated) = (Inputs::Source(script.clone()), RefCell::new(FxHashMap::default()));
    // A call reads the top level's registers after its last use of them, which `best` would drop.
    let exposed =
        (is_called && script.kind != SourceKind::Script).then(|| script.top_level().index());
    let subject = move |id: FunctionId| {
        let (input, mut options) = (inputs.input(id), options.clone());
        if exposed == Some(id.index()) {
            options.mode = Mode::V8.into();
        }
        if options.reads == Reads::Listing && clock.is_none() {
            return input.given;
        }
        let session = Session::new(input, options).expect("a mode and a subject are always valid");
        Arc::new(clock.into_iter().fold(session, Session::stepped).subject().clone())
    };
    let generate =
        move |id| generated.borrow_mut().entry(id).or_insert_with(|| subject(id)).clone();
    Unit::Source { script: script.clone(), text: Rc::from(text), generate: Box::new(generate) }
}

impl Inputs {
    /// In the order that V8 prints them.
    pub(super) fn ids(&self) -> impl Iterator<Item = FunctionId> {
        const ONLY: &[tree::FunctionId] = &[tree::FunctionId::from_raw_unchecked(0)];
        let ids = match self {
            Self::Source(script) => script.functions(),
            Self::Listing(_) => ONLY,
        };
        ids.iter().map(|id| FunctionId::new(id.index()))
    }

    pub(super) fn input(&self, id: FunctionId) -> Input {
        match self {
            Self::Listing(input) => input.clone(),
            Self::Source(script) => {
                let compiled =
                    Compiled { script: script.clone(), id: tree::FunctionId::new(id.index()) };
                let function = compiled.generate(true);
                Input { compiled: Some(compiled), ..function.into() }
            }
        }
    }
}
