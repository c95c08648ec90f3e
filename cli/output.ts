// Control characters in a listing's names and strings must not drive the user's terminal.
const CONTROL = /(?![\n\t])\p{Cc}/gu;

function escapeControls(text: string): string {
  // This form of escape is also right inside a JSON string.
  const escaped = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(CONTROL, escaped);
}

function stop(error: NodeJS.ErrnoException): never {
  // A reader such as `head` closes the pipe when it has had enough.
  if (error.code === "EPIPE") process.exit();
  console.error(`borescope: cannot write the output: ${error.message}`);
  process.exit(1);
}

process.stdout.on("error", stop);
process.stderr.on("error", () => process.exit());

/** Resolves once the text is written, so that a slow reader holds the command back. */
export function print(text: string): Promise<void> {
  const lines = escapeControls(text.endsWith("\n") ? text : `${text}\n`);
  return new Promise((resolve) => {
    process.stdout.write(lines, (error) => (error ? stop(error) : resolve()));
  });
}

export function complain(text: string): void {
  process.stderr.write(`${escapeControls(text)}\n`);
}
