import { signal } from "@preact/signals";

/** The read in progress. */
export const reading = signal<FileReader | undefined>(undefined);

/** `readAsText` honours a byte order mark, which PowerShell's `>` writes. `Blob.text` does not. */
export function readText(bytes: Blob): Promise<string> {
  const reader = new FileReader();
  reading.value = reader;
  return new Promise<string>((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error("The file could not be read."));
    reader.onabort = () => reject(new Error("Cancelled."));
    reader.readAsText(bytes);
  }).finally(() => {
    reading.value = undefined;
  });
}
