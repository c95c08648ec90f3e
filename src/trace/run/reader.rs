//! Turns a log into a [`Recording`]. A log may end anywhere, since its run may have been killed.

use super::heap::{Entry, EntryKind, Outline, Shape};
use super::{Context, Frame, FrameId, Line, Part, Phase, Recording, Step, Time, Widening};
use crate::bytecode::InstructionId;
use crate::interpreter::{Event, Progress, Value};

impl Recording {
    pub fn read(log: &[u8]) -> Self {
        let mut reader = Reader::default();
        // Wasm never gives memory back, so a vector that doubles costs all of its sizes.
        let (mut steps, mut frames, mut registers) = (0, 0, 0);
        for event in Event::read(log) {
            match event {
                Event::Step { .. } => steps += 1,
                Event::Enter(_) => frames += 1,
                Event::Register { .. } => registers += 1,
                _ => {}
            }
        }
        reader.recording.frames.raw.reserve_exact(frames);
        reader.recording.registers.reserve(registers);
        reader.recording.steps.reserve_exact(steps);
        reader.has_steps = steps > 0;
        Event::read(log).try_for_each(|event| reader.take(event));
        let mut recording = reader.recording;
        recording.registers.seal();
        recording.slots.seal();
        recording.heap.seal();
        recording
    }
}

#[derive(Default)]
struct Reader {
    recording: Recording,
    has_steps: bool,
    time: Time,
    /// Each running frame, with its latest step.
    stack: Vec<(FrameId, Time)>,
    line: Vec<Part>,
}

impl Reader {
    /// None if the event makes no sense here.
    fn take(&mut self, event: Event) -> Option<()> {
        let (recording, time) = (&mut self.recording, self.time);
        match event {
            Event::Step { progress, at, accumulator } => self.step(progress, at, accumulator)?,
            Event::Register { slot, value } => {
                recording.registers.write(self.stack.last()?.0.raw(), slot, time, value.into());
            }
            Event::Enter(function) => {
                let called_by = self.stack.last().map(|&(_, step)| step);
                let depth = self.stack.len() as u32 + 1;
                let frame =
                    recording.frames.push(Frame { function, entered: time, called_by, depth });
                self.stack.push((frame, time));
            }
            Event::Context { outer, function, scope, slots } => {
                let outer = outer.filter(|&outer| outer < recording.contexts.next_idx());
                recording.contexts.push(Context { outer, function, scope, length: slots });
            }
            Event::Slot { context, index, value } => {
                recording.slots.write(context.raw(), index, time, value.into());
            }
            Event::Feedback { function, at, from, to } => {
                let (phase, at) =
                    (recording.phases.len().checked_sub(1)?, InstructionId::from_raw(at));
                recording.widenings.push(Widening { time, phase, function, at, from, to });
            }

            Event::Text { of, length, text, like } => {
                recording.heap.add_text(of.handle()?, length, &text, like);
            }
            Event::Outline { of, shape, count, size, label } => {
                let shape = *Shape::ALL.get(usize::from(shape))?;
                let outline = Outline { shape, count, size, label: label.into() };
                recording.heap.add_outline(of.handle()?, time, outline);
            }
            Event::Entry { of, position, kind, key, value } => {
                let kind = *EntryKind::ALL.get(usize::from(kind))?;
                let entry = Entry { kind, key: key.into(), value: value.into() };
                recording.heap.add_entry(of.handle()?, position, time, entry);
            }

            Event::PrintText(text) => self.line.push(Part::Text(text)),
            Event::PrintValue(value) => {
                let (time, value) = self.shown(value);
                self.line.push(Part::Value(time, value));
            }
            Event::EndLine => {
                recording.output.push(Line { time, parts: std::mem::take(&mut self.line) });
            }
            Event::Phase => recording.phases.push(Phase { start: time, result: None }),
            Event::Result(value) => {
                let shown = self.shown(value);
                self.recording.phases.last_mut()?.result = Some(shown);
            }
            Event::Thrown(value) => self.recording.thrown = Some(self.shown(value)),
            Event::Refused(refusal) => recording.refusals.push(refusal),
            Event::Rounded(number) => recording.rounded.push(number),
            Event::Stopped(stop) => recording.stop = Some(stop),
            Event::Finished { bytecodes } => recording.bytecodes = Some(bytecodes),
        }
        Some(())
    }

    /// Without steps, only showing something makes time pass.
    fn shown(&mut self, value: Value) -> (Time, Value) {
        let time = self.time;
        self.time += Time::from(!self.has_steps);
        (time, value)
    }

    fn step(&mut self, progress: Progress, at: u32, accumulator: Value) -> Option<()> {
        let (recording, time) = (&mut self.recording, self.time);
        let (frame, latest) = self.stack.last_mut()?;
        let frame = *frame;
        *latest = time;
        let at = InstructionId::from_raw(at);
        recording.steps.push(Step { frame, at, progress, accumulator: accumulator.into() });
        if progress != Progress::Entered && recording.beginning(time) == time {
            let visits = recording.visits.entry(recording.frames[frame].function).or_default();
            if visits.len() <= at.index() {
                visits.resize(at.index() + 1, Vec::new());
            }
            visits[at.index()].push(time);
        }
        if matches!(progress, Progress::Left | Progress::Escaped) {
            self.stack.pop();
        }
        self.time += 1;
        Some(())
    }
}
