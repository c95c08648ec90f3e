import type { Diagnostic } from "#engine";

/** Why the engine gave no answer. `diagnostics` is empty unless the input was at fault. */
export class EngineFailure extends Error {
  readonly diagnostics: Diagnostic[];

  constructor(message: string, diagnostics: Diagnostic[] = []) {
    super(message);
    this.diagnostics = diagnostics;
  }

  static from(thrown: unknown): EngineFailure {
    if (thrown instanceof EngineFailure) return thrown;
    if (thrown instanceof Error) return new EngineFailure(thrown.message);
    const diagnostics = [thrown].flat().filter(isDiagnostic);
    return new EngineFailure(diagnostics[0]?.message ?? String(thrown), diagnostics);
  }
}

/** The worker was stopped, by a crash or by the user, so the same call may yet succeed. */
export class Interruption extends EngineFailure {}

function isDiagnostic(value: unknown): value is Diagnostic {
  return typeof value === "object" && value !== null && "message" in value && "line" in value;
}

export function messageOf(thrown: unknown): string {
  return EngineFailure.from(thrown).message;
}
