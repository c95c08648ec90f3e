//! Ignition: runs bytecode on real values, and collects feedback as V8 does.
//!
//! The interpreter owns what the bytecodes mean: registers, contexts, calls, handlers, generators,
//! runtime functions and feedback. Numbers, booleans and oddballs never leave it. Everything else
//! is a handle to a value of the [`Host`], which also has the built-ins, and which calls back
//! through [`Machine::serve`] when one of those calls a closure.
//!
//! Its observer is a log of [`Event`]s, sent out in pieces as it runs. So a run that has to be
//! killed still leaves its steps, and whoever reads them shares nothing with the program.
//!
//! ```text
//! LdaSmi [2]       Step { Done, accumulator: 2 }
//! Star0            Register { r0, 2 }  Step { Done, accumulator: 2 }
//! Add r0, [0]      Feedback { SignedSmall }  Step { Done, accumulator: 4 }
//! ```
//!
//! Invariants: a call from one closure to another never recurses in Rust. Once a run has halted,
//! no bytecode runs again, whatever a built-in catches. No value that a listing can put in a
//! register causes a panic.
//!
//! Departures from V8: nothing is collected until the run ends; there are no maps or inline caches,
//! so a property's or a call's slot says only that it ran; feedback is collected from the first
//! call, as after `%PrepareFunctionForOptimization`.

mod arithmetic;
mod calls;
mod classes;
mod code;
mod contexts;
mod dispatch;
mod errors;
pub mod feedback;
mod frames;
mod generators;
mod host;
mod limits;
mod literals;
mod log;
mod names;
mod packed;
mod phases;
mod program;
mod properties;
mod runtime;
mod runtime_table;
mod value;

use std::rc::Rc;

pub use arithmetic::operator;
pub use code::Layout;
pub use contexts::cell_slot;
pub use dispatch::TYPE_NAMES;
pub use host::{Host, Operation, Request, Status};
pub use limits::Limits;
pub use log::{Event, Limit, Progress, Refusal, Stop};
pub use phases::MODULE_CELLS;
pub use program::{FunctionKey, Program, Unit};
use rustc_hash::FxHashMap;
pub use value::{ContextId, Handle, Kind, Value, Word};

use crate::bytecode::Text;

pub struct Machine {
    host: Rc<dyn Host>,
    program: Rc<Program>,
    log: log::Log,
    budget: limits::Budget,
    phases: phases::Phases,

    accumulator: Value,
    /// The instruction being run, and where its frame's registers start in `stack`.
    at: u32,
    base: usize,
    frames: Vec<frames::Frame>,
    stack: Vec<Value>,
    /// What is being thrown, while an [`Abrupt::Thrown`] is on its way.
    exception: Value,

    contexts: contexts::Contexts,
    global: Value,
    functions: FxHashMap<FunctionKey, Rc<code::Shared>>,
    closures: FxHashMap<Handle, calls::Closure>,
    generators: FxHashMap<Handle, generators::Generator>,
    /// So that equal constants have one handle, however long they are.
    strings: FxHashMap<Text, Value>,
    spellings: FxHashMap<Handle, Text>,
}

/// Why an operation gave no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Abrupt {
    Thrown,
    /// No handler catches this.
    Halted,
}

type Completion<T = Value> = Result<T, Abrupt>;

impl Machine {
    /// Runs nothing until the host sends [`Request::Advance`].
    pub fn new(program: Rc<Program>, host: Rc<dyn Host>, limits: Limits, records: bool) -> Self {
        Self {
            budget: limits::Budget::new(limits, host.now()),
            host,
            program,
            log: log::Log::new(records),
            phases: phases::Phases::default(),
            accumulator: Value::Undefined,
            at: 0,
            base: 0,
            frames: Vec::new(),
            stack: Vec::new(),
            exception: Value::Undefined,
            contexts: contexts::Contexts::default(),
            global: Value::Undefined,
            functions: FxHashMap::default(),
            closures: FxHashMap::default(),
            generators: FxHashMap::default(),
            strings: FxHashMap::default(),
            spellings: FxHashMap::default(),
        }
    }
}
