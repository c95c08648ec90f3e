import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../engine/failure.ts";
import { localServer } from "../input/local-server.ts";
import { fragmentOf } from "../navigation/permalink.ts";
import { addressOf } from "../state/embed.ts";
import type { Answer } from "../state/inspected.ts";
import { example, scene } from "../state/scene.ts";
import { CopyField } from "./CopyField.tsx";

/** Discord's limit on a message, the lowest among the common chat services. */
const CHAT_LIMIT = 2000;

export function Share() {
  const [{ value: fragment, error }, setAnswer] = useState<Answer<string>>({});
  useEffect(() => {
    fragmentOf(scene.peek(), example.peek()).then(
      (value) => setAnswer({ value }),
      (thrown) => setAnswer({ error: messageOf(thrown) }),
    );
  }, []);
  if (error) return <p class="problem error">This function does not fit in a link: {error}.</p>;
  if (fragment === undefined) return null;

  const link = addressOf(fragment);
  const frame = addressOf(fragment, true).replaceAll("&", "&amp;");
  return (
    <>
      <p>
        The link holds the function, the step, the selection, names and notes, in{" "}
        {link.length.toLocaleString("en")} characters. No server keeps any of it.
      </p>
      <CopyField label="Link" text={link} eager />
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
        text={`<iframe src="${frame}" title="Borescope" width="100%" height="560"></iframe>`}
      />
    </>
  );
}
