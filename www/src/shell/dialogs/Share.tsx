import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../engine/index.ts";
import { localServer } from "../../engine/local-server.ts";
import { type Answer, useDoc } from "../../model/index.ts";
import { features } from "../../model/registry.ts";
import { copyLink, LINK } from "../clipboard.ts";
import { addressOf } from "../embed.ts";
import { fragmentOf, holdsWholeText } from "../navigation/permalink.ts";
import { CopyField } from "./CopyField.tsx";

/** Discord's limit on a message, the lowest among the common chat services. */
const CHAT_LIMIT = 2000;

/** An iframe's border is outside its width unless told otherwise, and would widen the host. */
const FRAME_STYLE = "box-sizing: border-box; border: 1px solid #8886";

export function Share() {
  const [{ value: fragment, error }, setAnswer] = useState<Answer<string>>({});
  const doc = useDoc();
  const mustBeAlone = !holdsWholeText(doc.scene.peek());
  const [alone, setAlone] = useState(mustBeAlone);
  useEffect(() => {
    fragmentOf(doc, alone).then(
      (value) => setAnswer({ value }),
      (thrown) => setAnswer({ error: messageOf(thrown) }),
    );
  }, [alone]);
  if (error) return <p class="problem error">This does not fit in a link: {error}.</p>;
  if (fragment === undefined) return null;

  const isSource = doc.input.peek() === "source";
  const link = addressOf(fragment);
  const frame = addressOf(fragment, true).replaceAll("&", "&amp;");
  return (
    <>
      <p>
        The link holds {isSource && !alone ? "the whole source" : "the function’s bytecode"}, the
        step, the selection, names and notes, in {link.length.toLocaleString("en")} characters. No
        server keeps any of it.
      </p>
      {features
        .map(({ linkNote }) => linkNote?.(doc))
        .map((note) => note && <p key={note}>{note}</p>)}
      <CopyField label={LINK} text={link} />
      {isSource && doc.inspected.peek() && (alone || link.length > CHAT_LIMIT) && (
        <label>
          <input
            type="checkbox"
            checked={alone}
            disabled={mustBeAlone}
            onChange={() => {
              copyLink(doc, !alone);
              setAlone(!alone);
            }}
          />{" "}
          Only this function, as bytecode with its own lines of the source
        </label>
      )}
      {link.length > CHAT_LIMIT && (
        <p class="problem warning" role="alert">
          This link is too long for chat: some services cut a message at{" "}
          {CHAT_LIMIT.toLocaleString("en")} characters. Send it in a file or an issue.
        </p>
      )}
      {localServer && (
        <p class="muted">
          This address is on your machine. The part from <code>#</code> on opens in any copy of
          Borescope.
        </p>
      )}
      <h3 class="caption">In a blog post</h3>
      <CopyField
        label="Embed code"
        text={`<iframe src="${frame}" title="Borescope" width="100%" height="620" style="${FRAME_STYLE}"></iframe>`}
      />
    </>
  );
}
