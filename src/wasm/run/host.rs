//! The interpreter inside a sandbox, with host/realm as its [`Host`].
//!
//! Once the program runs, only numbers cross: it may have changed any prototype that the bindings
//! would use. Values and text are passed in this module's memory. host/protocol.ts is the other side.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use smallvec::SmallVec;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::interpreter::{Host, Limits, Machine, Operation, Program, Request, Status, Value, Word};
use crate::session::Error;
use crate::session::run::RunRequest;
use crate::wasm::boundary::receive;

#[wasm_bindgen]
extern "C" {
    pub type RealmHost;

    #[wasm_bindgen(method, js_name = perform)]
    fn js_perform(this: &RealmHost, operation: u32, words: *mut Word, count: usize) -> u32;
    #[wasm_bindgen(method, js_name = string)]
    fn js_string(this: &RealmHost, units: *const u16, length: usize, result: *mut Word);
    #[wasm_bindgen(method, js_name = send)]
    fn js_send(this: &RealmHost, bytes: *const u8, length: usize);
    #[wasm_bindgen(method, js_name = now)]
    fn js_now(this: &RealmHost) -> f64;
}

#[wasm_bindgen(typescript_custom_section)]
const OPERATION: &str = Operation::DECLARATION;

thread_local! {
    /// The machine that the host may call: lent by whichever call into the host is innermost, or
    /// else owned here.
    static MACHINE: Cell<*mut Machine> = const { Cell::new(std::ptr::null_mut()) };
    static PREPARED: Cell<Option<(Program, Limits, bool)>> = const { Cell::new(None) };
    /// Room for what the host passes with a call, and with a report.
    static ROOM: [RefCell<Vec<Word>>; 2] = const { [RefCell::new(Vec::new()), RefCell::new(Vec::new())] };
}

const STATUSES: [Status; 3] = [Status::Returned, Status::Threw, Status::Halted];

impl Host for RealmHost {
    fn perform(
        &self,
        machine: &mut Machine,
        operation: Operation,
        words: &mut [Word],
        count: usize,
    ) -> Status {
        let status =
            lending(machine, || self.js_perform(operation as u32, words.as_mut_ptr(), count));
        STATUSES.get(status as usize).copied().unwrap_or(Status::Halted)
    }

    fn string(&self, machine: &mut Machine, units: &[u16]) -> Word {
        let mut word = Value::Undefined.into();
        lending(machine, || self.js_string(units.as_ptr(), units.len(), &raw mut word));
        word
    }

    fn send(&self, piece: &[u8]) {
        self.js_send(piece.as_ptr(), piece.len());
    }

    fn now(&self) -> f64 {
        self.js_now()
    }
}

#[inline(always)]
fn lending<T>(machine: &mut Machine, call: impl FnOnce() -> T) -> T {
    let outer = MACHINE.replace(machine);
    let result = call();
    MACHINE.set(outer);
    result
}

/// Throws if it cannot be read. Gives the limit in milliseconds.
#[wasm_bindgen(js_name = prepareRun)]
pub fn prepare_run(request: Ts<RunRequest>) -> Result<f64, Error> {
    let request = receive(request)?;
    let (program, limits) = (request.runnable()?, request.limits()?);
    PREPARED.set(Some((program, limits, request.record)));
    Ok(limits.milliseconds)
}

/// The names of the operations, by number.
#[wasm_bindgen(js_name = hostOperations, unchecked_return_type = "Operation[]")]
pub fn host_operations() -> Vec<String> {
    Operation::NAMES.iter().map(|&name| name.to_owned()).collect()
}

/// Starts what was prepared. The run before it has been released.
#[wasm_bindgen(js_name = startRun)]
pub fn start_run(#[wasm_bindgen(unchecked_param_type = "object")] host: RealmHost) {
    let (program, limits, records) = PREPARED.take().expect("a run was prepared");
    let machine = Machine::new(Rc::new(program), Rc::new(host), limits, records);
    MACHINE.set(Box::into_raw(Box::new(machine)));
}

/// Frees a run that has finished in order. It is never called from inside one.
#[wasm_bindgen(js_name = releaseRun)]
pub fn release_run() {
    let machine = MACHINE.replace(std::ptr::null_mut());
    if !machine.is_null() {
        // SAFETY: no call into the host is under way, so this is the box from `start_run`.
        drop(unsafe { Box::from_raw(machine) });
    }
}

#[wasm_bindgen(js_name = reserveForRun)]
pub fn reserve_for_run(bytes: usize, is_report: bool) -> *mut Word {
    ROOM.with(|room| {
        let mut room = room[usize::from(is_report)].borrow_mut();
        let length = room.len().max(bytes.div_ceil(size_of::<Word>()) + 1);
        room.resize(length, Value::Undefined.into());
        room.as_mut_ptr()
    })
}

/// Serves a [`Request`] whose words, and then text, are in the room that was reserved for it.
#[wasm_bindgen(js_name = callIntoRun)]
pub fn call_into_run(request: usize, words: usize, units: usize) -> u32 {
    let (request, machine) = (Request::ALL[request], MACHINE.get());
    if machine.is_null() {
        return Status::Halted as u32;
    }
    let which = usize::from(matches!(request, Request::Text | Request::Outline | Request::Entry));
    let (values, text) = ROOM.with(|room| {
        let room = room[which].borrow();
        let values: SmallVec<[Value; 8]> = room[..words].iter().map(|&word| word.into()).collect();
        let units = room[words..].iter().flat_map(|word| word.units()).take(units);
        let characters =
            char::decode_utf16(units).map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER));
        (values, characters.collect())
    });
    // SAFETY: either nothing is running, or the innermost call into the host lent this reference
    // and cannot use its own until that call returns.
    let (status, result) = unsafe { &mut *machine }.serve(request, &values, text);
    ROOM.with(|room| room[which].borrow_mut()[0] = result.into());
    status as u32
}
