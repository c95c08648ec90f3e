import { type EditorView, WidgetType } from "@codemirror/view";
import { owner } from "../ui/editor/basics.ts";
import { toggleOsr } from "./osr.ts";

/** At the end of a `JumpLoop`'s line. Its caption is styled in, so that it is not copied. */
export class OsrButton extends WidgetType {
  readonly line: number;
  readonly offset: number;
  readonly isOn: boolean;

  constructor(line: number, offset: number, isOn: boolean) {
    super();
    this.line = line;
    this.offset = offset;
    this.isOn = isOn;
  }

  override eq(other: OsrButton): boolean {
    return other.line === this.line && other.offset === this.offset && other.isOn === this.isOn;
  }

  override toDOM(view: EditorView): HTMLElement {
    const button = document.createElement("button");
    button.type = "button";
    button.className = "osr-button";
    button.tabIndex = -1;
    button.title = "On-stack replacement: build the graph as if the running function entered here";
    button.ariaLabel = `OSR at the loop that ends at offset ${this.offset}`;
    button.ariaPressed = String(this.isOn);
    button.onmousedown = (event) => event.preventDefault();
    button.onclick = () => toggleOsr(view.state.facet(owner), this.line);
    return button;
  }
}
