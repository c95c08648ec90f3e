import { during } from "./activity.ts";

/** `readAsText` honours a byte order mark, which PowerShell's `>` writes. `Blob.text` does not. */
export function readText(bytes: Blob): Promise<string> {
  const reader = new FileReader();
  const text = new Promise<string>((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error("The file could not be read."));
    reader.onabort = () => reject(new Error("Cancelled."));
    reader.readAsText(bytes);
  });
  return during("Reading the file", text, () => reader.abort());
}
