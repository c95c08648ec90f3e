//! Calls into V8 itself: runtime functions, which are C++, and intrinsics, whose names begin with
//! `_` and which the interpreter has inline.

use super::*;
use crate::bytecode::Version;

/// The errors that generated code makes, by passing V8's number for the message to `NewTypeError`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Message {
    /// `#x in 1`
    InOperatorOnPrimitive,
    /// A static private method, on anything but its class.
    WrongStaticReceiver,
    PrivateMethodWritten,
    NoPrivateGetter,
    NoPrivateSetter,
}

impl Message {
    #[cfg(feature = "run")]
    const ALL: [Self; 5] = [
        Self::InOperatorOnPrimitive,
        Self::WrongStaticReceiver,
        Self::PrivateMethodWritten,
        Self::NoPrivateGetter,
        Self::NoPrivateSetter,
    ];

    #[cfg(feature = "run")]
    pub fn from_id(id: i32, version: Version) -> Option<Self> {
        Self::ALL.into_iter().find(|message| message.id(version) == id)
    }

    fn id(self, version: Version) -> i32 {
        let ids = match version {
            Version::V11_3 => [82, 304, 310, 311, 312],
            Version::V12_4 => [84, 312, 318, 319, 320],
            Version::V13_6 => [85, 323, 329, 330, 331],
            _ => [89, 331, 337, 338, 339],
        };
        ids[self as usize]
    }
}

/// What people call by hand with `--allow-natives-syntax`, and how many arguments each takes, if
/// that is fixed. V8 has hundreds more.
const NATIVES: &[(&str, Option<usize>)] = &[
    ("ActiveTierIsMaglev", Some(1)),
    ("ActiveTierIsTurbofan", Some(1)),
    ("ClearFunctionFeedback", Some(1)),
    ("CollectGarbage", Some(1)),
    ("CompileBaseline", Some(1)),
    ("DebugPrint", None),
    ("DeoptimizeFunction", Some(1)),
    ("DeoptimizeNow", Some(0)),
    ("EnsureFeedbackVectorForFunction", Some(1)),
    ("GetOptimizationStatus", Some(1)),
    ("HasDictionaryElements", Some(1)),
    ("HasDoubleElements", Some(1)),
    ("HasFastProperties", Some(1)),
    ("HasHoleyElements", Some(1)),
    ("HasObjectElements", Some(1)),
    ("HasSmiElements", Some(1)),
    ("HaveSameMap", Some(2)),
    ("IsBeingInterpreted", Some(0)),
    ("IsSmi", Some(1)),
    ("NeverOptimizeFunction", Some(1)),
    ("OptimizeFunctionOnNextCall", None),
    ("OptimizeMaglevOnNextCall", Some(1)),
    ("OptimizeOsr", None),
    ("PrepareFunctionForOptimization", None),
    ("SystemBreak", Some(0)),
    ("_GetImportMetaObject", Some(0)),
];

impl Generator<'_> {
    pub fn runtime(&mut self, name: &str, arguments: RegisterList) {
        let arguments = if arguments.count == 0 { RegisterList::EMPTY } else { arguments };
        if name.starts_with('_') {
            emit!(self, InvokeIntrinsic, self.code.name(name), arguments);
        } else {
            emit!(self, CallRuntime, self.code.name(name), arguments);
        }
    }

    pub fn runtime0(&mut self, name: &str) {
        self.runtime(name, RegisterList::EMPTY);
    }

    pub fn runtime1(&mut self, name: &str, argument: Register) {
        self.runtime(name, RegisterList::one(argument));
    }

    /// With a register and the accumulator as its arguments.
    pub fn runtime_with_value(&mut self, name: &str, first: Register) {
        let (arguments, [subject, value]) = self.list();
        self.copy(first, subject);
        self.store(value);
        self.runtime(name, arguments);
    }

    /// `arguments` are the message, the name that goes in it, and any more that the caller has set.
    pub fn throw_type_error(&mut self, message: Message, name: Name, arguments: RegisterList) {
        self.store_smi(message.id(self.dialect.version), arguments.get(0));
        self.store_string(name, arguments.get(1));
        self.runtime("NewTypeError", arguments);
        emit!(self, Throw);
    }

    /// `%Name(…)`, or a call that the parser has added.
    pub fn native_call(&mut self, name: Name, arguments: List<ExprId>, is_written: bool) {
        let name = self.tree.names.stored(name);
        let count = arguments.len();
        let fits = |&(known, takes): &(&str, Option<usize>)| {
            known == name && takes.is_none_or(|takes| takes == count)
        };
        if is_written && !NATIVES.iter().any(fits) {
            self.facts.differences.push(format!(
                "`%{name}` is compiled unchecked. V8 refuses the file unless it has that function, \
                 and it takes {count} argument{}.",
                if count == 1 { "" } else { "s" }
            ));
        }
        let mut list = self.code.temporaries(0);
        self.push_all(arguments, &mut list);
        self.runtime(name, list);
    }
}
