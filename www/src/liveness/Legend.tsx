import type { ComponentChildren } from "preact";
import { Definition, Use } from "./Bars.tsx";

export function Legend({ predicts }: { predicts: boolean }) {
  return (
    <ul class="liveness-legend" aria-label="Legend">
      <Entry meaning="live">
        <path class="liveness-bar known" d="M7 0v14" />
      </Entry>
      {!predicts && (
        <Entry meaning="not found yet">
          <path class="liveness-bar" d="M7 0v14" />
        </Entry>
      )}
      <Entry meaning="written">
        <Definition x={7} y={7} />
      </Entry>
      <Entry meaning="read">
        <Use x={7} y={7} />
      </Entry>
      <Entry meaning="loop">
        <path class="liveness-loop" d="M11 1H4v12h7" />
      </Entry>
      <Entry meaning="try">
        <path class="liveness-try" d="M11 1H4v12h7" />
      </Entry>
    </ul>
  );
}

function Entry({ meaning, children }: { meaning: string; children: ComponentChildren }) {
  return (
    <li>
      <svg width="14" height="14" aria-hidden="true">
        {children}
      </svg>
      {meaning}
    </li>
  );
}
