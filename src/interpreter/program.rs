//! What is run: a file or a listing, and then each of the calls typed after it.

use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::bytecode::{Function, FunctionId, Opcode, Register, Text};
use crate::javascript::Script;
use crate::javascript::tree::{self, FunctionRole};

pub struct Program {
    /// The file or the listing, and then each call as a script of its own.
    pub units: Vec<Unit>,
}

pub enum Unit {
    Source {
        script: Arc<Script>,
        text: Rc<str>,
        /// Gives a function's bytecode, which is asked for at its first call.
        generate: Box<dyn Fn(FunctionId) -> Arc<Function>>,
    },
    /// It is declared as a global called `name`.
    Listing { function: Arc<Function>, name: String, new_target: Option<Register> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FunctionKey {
    pub unit: u32,
    pub id: FunctionId,
}

/// What V8 keeps in a `SharedFunctionInfo`: all that a closure needs before it is called.
pub(super) struct Signature {
    pub name: Text,
    pub length: u32,
    pub role: Role,
    /// A receiver that is not an object is made one.
    pub is_sloppy: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Ordinary,
    /// Also an arrow, an accessor or a top level: anything plain that `new` refuses.
    Method,
    /// It is `skippable` if it is a default constructor with nothing to initialize.
    Class {
        is_derived: bool,
        is_skippable: bool,
    },
    Generator,
    Async,
    AsyncGenerator,
}

impl Program {
    pub fn bytecode(&self, key: FunctionKey) -> Arc<Function> {
        match &self.units[key.unit as usize] {
            Unit::Source { generate, .. } => generate(key.id),
            Unit::Listing { function, .. } => function.clone(),
        }
    }

    pub fn script(&self, key: FunctionKey) -> Option<(&Script, tree::FunctionId)> {
        match &self.units[key.unit as usize] {
            Unit::Source { script, .. } => Some((script, tree::FunctionId::new(key.id.index()))),
            Unit::Listing { .. } => None,
        }
    }

    pub(super) fn signature(&self, key: FunctionKey) -> Signature {
        match &self.units[key.unit as usize] {
            Unit::Source { script, .. } => from_source(script, key.id),
            Unit::Listing { function, name, .. } => from_listing(function, name),
        }
    }

    /// What `Function.prototype.toString` gives.
    pub(super) fn source_text(&self, key: FunctionKey) -> Text {
        let (Unit::Source { text, .. }, Some((script, id))) =
            (&self.units[key.unit as usize], self.script(key))
        else {
            return format!("function {}() {{ [bytecode] }}", self.signature(key).name)
                .as_str()
                .into();
        };
        let function = &script.tree[id];
        let span = function.class.map_or(function.span, |class| script.tree[class].span);
        let units = text.encode_utf16().take(span.end as usize).skip(span.start as usize);
        Text::from_units(&units.collect::<Vec<_>>())
    }
}

fn from_source(script: &Script, id: FunctionId) -> Signature {
    let tree = &script.tree;
    let function = &tree[tree::FunctionId::new(id.index())];
    let kind = function.kind;
    let role = match (kind.role, kind.is_async, kind.is_generator) {
        (FunctionRole::Constructor { derived, default }, ..) => {
            let initializes = function
                .class
                .map(|class| &tree[class])
                .is_some_and(|class| class.instance_initializer.is_some() || class.brand.is_some());
            Role::Class { is_derived: derived, is_skippable: default && !initializes }
        }
        (_, true, true) => Role::AsyncGenerator,
        (_, true, false) => Role::Async,
        (_, false, true) | (FunctionRole::Module, ..) => Role::Generator,
        (FunctionRole::Normal, ..) => Role::Ordinary,
        _ => Role::Method,
    };
    Signature {
        name: function.name.map_or_else(Text::default, |name| name_text(script, name)),
        length: function.length,
        role,
        is_sloppy: !tree[function.scope].is_strict && kind.role != FunctionRole::Arrow,
    }
}

pub(super) fn name_text(script: &Script, name: tree::Name) -> Text {
    Text::from_units(&script.tree.names.units(name))
}

/// A listing does not say whether it is strict, and is run as sloppy.
fn from_listing(function: &Function, name: &str) -> Signature {
    let calls = |prefix| function.names.iter().any(|name| name.starts_with(prefix));
    let suspends = function.code.iter().any(|it| it.opcode() == Opcode::SuspendGenerator);
    let role = match () {
        _ if calls("_AsyncGenerator") => Role::AsyncGenerator,
        _ if calls("_AsyncFunction") => Role::Async,
        _ if suspends => Role::Generator,
        _ => Role::Ordinary,
    };
    let length = function.parameter_count.saturating_sub(1);
    Signature { name: name.into(), length, role, is_sloppy: true }
}
