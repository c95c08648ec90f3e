import { signal } from "@preact/signals";
import { messageOf } from "../engine/failure.ts";

export interface Notice {
  kind: "error" | "info";
  text: string;
  action?: { label: string; run(): void } | undefined;
}

/** One message about the page as a whole. It stays until dismissed, or until something opens. */
export const notice = signal<Notice | undefined>(undefined);

export function inform(text: string, action?: Notice["action"]): void {
  notice.value = { kind: "info", text, action };
}

export function report(thrown: unknown): void {
  notice.value = { kind: "error", text: messageOf(thrown) };
}
