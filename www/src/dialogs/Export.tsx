import { TABS } from "../frame/TabPane.tsx";
import { tab } from "../state/cursor.ts";
import { closeDialog } from "../state/dialog.ts";
import { loopArguments } from "../state/document.ts";
import { inspected } from "../state/inspected.ts";
import { report } from "../state/notice.ts";
import { call } from "../state/query.ts";
import { projection } from "../tabs/graph/projection.ts";

interface Format {
  title: string;
  summary: string;
  file(name: string): string;
  make(): Promise<string>;
}

function formats(): Format[] {
  const pass = tab.value;
  const typed = Object.entries(loopArguments.value).filter(([, value]) => value.trim());
  const given = typed.map(([register, value]) => `${register}=${value}`);
  return [
    {
      title: "JSON",
      summary: `The ${TABS[pass].title} tab’s result, as the command prints it`,
      file: (name) => `${name}-${pass}.json`,
      make: () => call("exportJson", pass, given),
    },
    {
      title: "Turbolizer",
      summary: "The graph, as a trace that Turbolizer opens",
      file: (name) => `turbo-${name}.json`,
      make: () => call("exportTurbolizer"),
    },
    {
      title: "DOT",
      summary: "The graph, for Graphviz",
      file: (name) => `${name}.dot`,
      make: () => call("exportDot"),
    },
    {
      title: "SVG",
      summary: "The graph, as a picture for a slide",
      file: (name) => `${name}.svg`,
      make: () => call("exportSvg", projection.peek()),
    },
  ];
}

async function download({ file, make }: Format): Promise<void> {
  closeDialog();
  const name = inspected.peek()?.summary.name.replace(/\W+/g, "_").slice(0, 60) || "anonymous";
  const anchor = document.createElement("a");
  anchor.download = file(name);
  anchor.href = URL.createObjectURL(new Blob([await make()], { type: "application/octet-stream" }));
  anchor.click();
  setTimeout(URL.revokeObjectURL, 60_000, anchor.href);
}

export function Export() {
  return (
    <div>
      {formats().map((format) => (
        <button
          key={format.title}
          type="button"
          class="choice"
          onClick={() => download(format).catch(report)}
        >
          <strong>{format.title}</strong> <span class="muted">{format.summary}</span>
        </button>
      ))}
    </div>
  );
}
