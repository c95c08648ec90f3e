import { notice } from "../../model/notice.ts";
import { IconButton } from "../../ui/Icon.tsx";

export function NoticeBar() {
  if (!notice.value) return null;
  const { kind, text, action } = notice.value;
  const dismiss = () => {
    notice.value = undefined;
  };
  return (
    <section class={`notice ${kind}`} aria-label="Notice">
      <p role={kind === "error" ? "alert" : "status"}>
        {text}{" "}
        {action && (
          <button type="button" class="link" onClick={action.run}>
            {action.label}
          </button>
        )}
      </p>
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </section>
  );
}
