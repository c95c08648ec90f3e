import { notice } from "../state/notice.ts";
import { IconButton } from "../ui/Icon.tsx";

export function NoticeBar() {
  if (!notice.value) return null;
  const { kind, text } = notice.value;
  const dismiss = () => {
    notice.value = undefined;
  };
  return (
    <section class={`notice ${kind}`} aria-label="Notice">
      <p role={kind === "error" ? "alert" : "status"}>{text}</p>
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </section>
  );
}
