import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { messageOf } from "../engine/failure.ts";

/** Keeps a fault in one view from taking down the page, and the user's text with it. */
export function Guard({ children }: { children: ComponentChildren }) {
  const [thrown, reset] = useErrorBoundary((error) => console.error(error));
  if (!thrown) return <>{children}</>;
  return (
    <p class="message" role="alert">
      This view failed: {messageOf(thrown)}{" "}
      <button type="button" class="link" onClick={reset}>
        Try again
      </button>
    </p>
  );
}
