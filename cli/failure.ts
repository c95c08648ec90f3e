/** Ends the command with a message and no stack trace. */
export class Failure extends Error {
  readonly status: number = 1;

  get text(): string {
    return `borescope: ${this.message}`;
  }
}

export const USAGE_HINT = 'Run "borescope --help" for the commands and their options.';

export class UsageError extends Failure {
  override readonly status = 2;

  override get text(): string {
    return `${super.text}\n${USAGE_HINT}`;
  }
}

/** Its message starts with a file's name and line, as a compiler's does. */
export class LocatedFailure extends Failure {
  override get text(): string {
    return this.message;
  }
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
