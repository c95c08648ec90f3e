//! Calls into V8's runtime, whose shape depends on the function called.

use super::Builder;
use crate::graph::{Detail, NodeId, Operator, RuntimeFunction};

impl Builder<'_> {
    pub(super) fn call_runtime(
        &mut self,
        function: RuntimeFunction,
        arguments: &[NodeId],
    ) -> NodeId {
        let name = self.graph.runtime_name(function);
        let mut traits = Operator::JSCallRuntime.traits();
        if never_returns(name) || ignores_context(name) {
            traits = traits.with_native_context();
        }
        if !self.can_deoptimize(name) {
            traits = traits.without_frame_state();
        }
        self.node_with(Operator::JSCallRuntime, traits, Detail::Runtime(function), arguments)
    }

    fn can_deoptimize(&self, name: &str) -> bool {
        match name {
            "ReThrow" | "ReThrowWithMessage" => self.dialect.rethrow_has_frame_state,
            "_CreateJSGeneratorObject" => self.dialect.context_cells,
            "Abort"
            | "CreateIterResultObject"
            | "IncBlockCounter"
            | "NewFunctionContext"
            | "ToFastProperties"
            | "TraceEnter"
            | "TraceExit"
            | "_CreateIterResultObject"
            | "_GeneratorClose"
            | "_GeneratorGetResumeMode"
            | "_IncBlockCounter" => false,
            _ => true,
        }
    }
}

/// V8 keeps a list, and these throwers are missing from it.
pub(super) fn never_returns(name: &str) -> bool {
    let unlisted = ["ThrowPatternAssignmentNonCoercible", "ThrowNotSuperConstructor"];
    (name.starts_with("Throw") || name.starts_with("ReThrow")) && !unlisted.contains(&name)
}

fn ignores_context(name: &str) -> bool {
    matches!(
        name,
        "_AsyncFunctionReject"
            | "_AsyncFunctionResolve"
            | "AddPrivateBrand"
            | "CopyDataProperties"
            | "CreatePrivateAccessors"
            | "CreatePrivateBrandSymbol"
            | "CreatePrivateNameSymbol"
            | "LoadPrivateGetter"
            | "LoadPrivateSetter"
    )
}

/// Where the native context keeps a function that `CallJSRuntime` names. 0 if it is not known.
pub(super) fn native_context_slot(name: &str) -> u32 {
    match name {
        "reflect_apply" => 8,
        "reflect_construct" => 9,
        _ => 0,
    }
}
