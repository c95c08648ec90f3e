//! Steps and register writes, which are nearly all of a recording, in a form that is quick to write
//! and to read. Every other [`Event`] is serialized, and then begins with a byte under 128.
//!
//! ```text
//! 1 kkk 0 sss   kind (a step's progress, or a register) and the size of the payload
//! ttttt p…p     in two bytes, the value's tag and the instruction or the slot
//! 0 to 8 bytes  the value's payload, or a double
//! ```

use super::{Event, Progress, Value, Word};

const MARK: u8 = 0x80;
const PLACE_BITS: u32 = 11;
const DOUBLE: u32 = 31;
const HEADER: usize = 3;
const SIZES: [usize; 5] = [0, 1, 2, 4, 8];
const REGISTER: u8 = 7;

/// False if the event has no such form.
#[inline(always)]
pub fn write(event: &Event, log: &mut Vec<u8>) -> bool {
    match *event {
        Event::Step { progress, at, accumulator } => put(progress as u8, at, accumulator, log),
        Event::Register { slot, value } => put(REGISTER, slot, value, log),
        _ => false,
    }
}

fn put(kind: u8, place: u32, value: Value, log: &mut Vec<u8>) -> bool {
    if place >> PLACE_BITS != 0 {
        return false;
    }
    let word = Word::from(value);
    let (tag, payload) = word.boxed().map_or((DOUBLE, word.0), |(tag, low)| (tag, low.into()));
    let size = match payload {
        0 => 0,
        1..=0xff => 1,
        0x100..=0xffff => 2,
        0x1_0000..=0xffff_ffff => 3,
        _ => 4,
    };
    let header = u32::from(MARK | kind << 4 | size) | (tag << PLACE_BITS | place) << 8;
    let end = log.len() + HEADER + SIZES[usize::from(size)];
    // A copy of a fixed length needs no call.
    log.extend_from_slice(
        &(u128::from(payload) << (8 * HEADER) | u128::from(header)).to_le_bytes(),
    );
    log.truncate(end);
    true
}

pub fn begins(log: &[u8]) -> bool {
    log.first().is_some_and(|first| first & MARK != 0)
}

/// The first event, and the rest. None if it is cut short.
#[inline(always)]
pub fn read(log: &[u8]) -> Option<(Event, &[u8])> {
    let (&[first, low, high], rest) = log.split_first_chunk::<HEADER>()?;
    let (bytes, rest) = rest.split_at_checked(*SIZES.get(usize::from(first & 7))?)?;
    let mut payload = 0;
    for &byte in bytes.iter().rev() {
        payload = payload << 8 | u64::from(byte);
    }
    let fields = u32::from(u16::from_le_bytes([low, high]));
    let (tag, place) = (fields >> PLACE_BITS, fields & ((1 << PLACE_BITS) - 1));
    let value = if tag == DOUBLE { Word(payload) } else { Word::new(tag, payload as u32) }.into();
    let event = match Progress::ALL.get(usize::from(first >> 4 & 7)) {
        Some(&progress) => Event::Step { progress, at: place, accumulator: value },
        None => Event::Register { slot: place, value },
    };
    Some((event, rest))
}

#[cfg(test)]
#[test]
fn a_log_reads_back_as_far_as_it_goes() {
    use super::{ContextId, Handle, Kind, log::Log};
    let numbers = [0.0, -0.0, 5e-324, 1.5, f64::NEG_INFINITY].map(Value::HeapNumber);
    let smis = [0, 1, 255, 256, 65_535, 65_536, -1, i32::MIN].map(Value::Smi);
    let others = [
        Value::Undefined,
        Value::Hole,
        Value::Boolean(true),
        Value::Context(ContextId::new(70_000)),
        Value::Host(Kind::Closure, Handle(300)),
    ];
    let mut events = Vec::new();
    for value in numbers.into_iter().chain(smis).chain(others) {
        for (progress, at) in Progress::ALL.into_iter().zip([0, 1, 2047, 2048, 70_000, 255]) {
            events.push(Event::Step { progress, at, accumulator: value });
            events.extend([Event::Register { slot: at, value }, Event::Result(value)]);
        }
    }
    let mut log = Log::new(true);
    events.iter().for_each(|event| log.push(event));
    // Unlike `==`, the text tells 0 from -0.
    let text = |events: &[Event]| format!("{events:?}");
    assert_eq!(text(&Event::read(&log.piece).collect::<Vec<_>>()), text(&events));
    for end in 0..300 {
        let read: Vec<_> = Event::read(&log.piece[..end]).collect();
        assert_eq!(text(&read), text(&events[..read.len()]));
    }
}
