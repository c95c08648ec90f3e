//! The compiled function's source, made into a program that our own compiler takes.
//!
//! A trace's text starts at the parameter list, and says nothing of what was around it. So each
//! *head* that it may have had is put before it in turn, until one gives the trace's own bytecode.
//!
//! ```text
//! function total(items) {…}          "use strict"; void function total(items) {…}
//! void function (items) {…}          const total = (items) => …
//! ```

use crate::bytecode::{Function, Instruction, InstructionId, Opcode, OperandKind, Register};
use crate::javascript::tree::FunctionId;
use crate::javascript::{Script, Settings, SourceKind};
use crate::v8::turbo::{PhaseId, Trace};

pub struct Program {
    /// What goes before the trace's text.
    pub head: String,
    pub script: Script,
    pub id: FunctionId,
    pub function: Function,
    pub fit: Fit,
}

/// How near our bytecode is to the trace's. The best comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Same,
    /// They differ only in how they reach variables from outside, so the registers are the same.
    SameRegisters,
    Other,
    /// The trace has no bytecode.
    Unknown,
}

impl Trace {
    /// None if the trace has no source, or none that compiles by itself.
    pub fn program(&self) -> Option<Program> {
        let source = self.sources.outermost().filter(|it| !it.source_text.is_empty())?;
        let theirs = self.compiled();
        let version = theirs.map_or_else(Default::default, |it| it.version);
        let is_whole_file = source.start_position == 0;
        let readings: Vec<_> = if is_whole_file {
            let kinds = [SourceKind::CommonJs, SourceKind::Script, SourceKind::Module];
            kinds.map(|kind| (String::new(), kind)).into()
        } else {
            self.heads().into_iter().map(|head| (head, SourceKind::Script)).collect()
        };

        let mut best: Option<Program> = None;
        for (head, kind) in readings.into_iter().filter(|_| Script::VERSIONS.contains(&version)) {
            let settings = Settings { kind, detect_module: false, typescript: false, version };
            let text = format!("{head}{}", source.source_text);
            let Ok(script) = Script::new(&text, settings) else { continue };
            let id = match script.function_at(head.encode_utf16().count() as u32) {
                _ if is_whole_file => script.top_level(),
                id if id == script.top_level() => continue,
                id => id,
            };
            let function = script.generate(id, true);
            let fit = theirs.map_or(Fit::Unknown, |theirs| fit(&function, theirs));
            if best.as_ref().is_none_or(|best| fit < best.fit) {
                best = Some(Program { head, script, id, function, fit });
            }
            if matches!(fit, Fit::Same | Fit::Unknown) {
                break;
            }
        }
        best
    }

    /// Likeliest first. A method passes for a function, unless it needs its class.
    fn heads(&self) -> Vec<String> {
        let code = self.subject().map_or(self.json(PhaseId::new(0)), |it| &it.listing);
        let is_async = code.contains("[_AsyncFunction") || code.contains("[_AsyncGenerator");
        let keyword = format!(
            "{}function{}",
            if is_async { "async " } else { "" },
            if code.contains("[_CreateJSGeneratorObject") { "*" } else { "" }
        );
        // V8 infers names such as `Parser.prototype.next` and `get size`.
        let name = self.function_name().rsplit(['.', ' ', '#']).next().unwrap_or_default();
        let mut heads = Vec::new();
        if oxc_syntax::identifier::is_identifier_name(name) {
            let declared = format!("{keyword} {name}");
            heads.extend([
                declared.clone(),
                format!("void {declared}"),
                format!("const {name} = "),
            ]);
        }
        heads.extend([format!("void {keyword} "), String::new()]);
        let strict: Vec<_> = heads.iter().map(|head| format!("\"use strict\";\n{head}")).collect();
        [heads, strict].concat()
    }
}

fn fit(ours: &Function, theirs: &Function) -> Fit {
    if first_difference(ours, theirs).is_none() {
        Fit::Same
    } else if skeleton(ours).eq(skeleton(theirs)) {
        Fit::SameRegisters
    } else {
        Fit::Other
    }
}

/// Of ours, which is past its end if only theirs goes on.
pub fn first_difference(ours: &Function, theirs: &Function) -> Option<InstructionId> {
    let spelling = |of: &Function, id: InstructionId| {
        let instruction = of.code.get(id)?;
        let operands = instruction.typed_operands().zip(of.operand_texts(id));
        let compared = operands.filter(|((kind, _), _)| *kind != OperandKind::Embedded);
        // A trace has no way to tell these lists apart where the code never ran.
        let texts = compared.map(|(_, text)| text.replace("()", "r0").replace("r0-r0", "r0"));
        let short = (instruction.opcode() == Opcode::Star).then(|| instruction.register(0));
        Some((instruction.opcode(), short, texts.collect::<Vec<_>>()))
    };
    let all = (0..ours.code.len().max(theirs.code.len())).map(InstructionId::new);
    all.into_iter().find(|&id| spelling(ours, id) != spelling(theirs, id))
}

/// Each instruction's opcode and registers. What reaches a variable outside the frame is left out.
fn skeleton(function: &Function) -> impl Iterator<Item = (Opcode, Vec<Register>)> {
    let registers = |it: &Instruction| {
        let all = it.reads().chain(it.writes());
        all.filter(|&register| register != Register::local(0) || it.list().is_none()).collect()
    };
    let own = function.code.iter().filter(|it| !reaches_outside(it.opcode()));
    own.map(move |it| (it.opcode(), registers(it)))
}

fn reaches_outside(opcode: Opcode) -> bool {
    use Opcode::*;
    matches!(
        opcode,
        LdaGlobal
            | LdaGlobalInsideTypeof
            | StaGlobal
            | LdaModuleVariable
            | StaModuleVariable
            | LdaContextSlot
            | LdaCurrentContextSlot
            | LdaImmutableContextSlot
            | LdaImmutableCurrentContextSlot
            | LdaScriptContextSlot
            | LdaCurrentScriptContextSlot
            | StaContextSlot
            | StaCurrentContextSlot
            | StaScriptContextSlot
            | StaCurrentScriptContextSlot
            | ThrowReferenceErrorIfHole
    )
}
