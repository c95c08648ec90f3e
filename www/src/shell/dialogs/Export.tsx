import { closeDialog, type Doc, type Format, report, useDoc } from "../../model/index.ts";
import { features } from "../../model/registry.ts";

async function download({ file, make }: Format, { inspected }: Doc): Promise<void> {
  closeDialog();
  const name = inspected.peek()?.summary.name.replace(/\W+/g, "_").slice(0, 60) || "anonymous";
  const anchor = document.createElement("a");
  anchor.download = file(name);
  anchor.href = URL.createObjectURL(new Blob([await make()], { type: "application/octet-stream" }));
  anchor.click();
  setTimeout(URL.revokeObjectURL, 60_000, anchor.href);
}

export function Export() {
  const doc = useDoc();
  const formats = features.flatMap((feature) => feature.exports?.(doc) ?? []);
  const isJson = ({ title }: Format) => Number(title === "JSON");
  return (
    <div>
      {formats
        .sort((a, b) => isJson(b) - isJson(a))
        .map((format) => (
          <button
            key={format.title}
            type="button"
            class="choice"
            onClick={() => download(format, doc).catch(report)}
          >
            <strong>{format.title}</strong> <span class="muted">{format.summary}</span>
          </button>
        ))}
    </div>
  );
}
