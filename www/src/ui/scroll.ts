/** `container` keeps the page around a pane still, such as an iframe's host, where it is known. */
const NEAREST = { block: "nearest", container: "nearest" } as const;

export function revealInPane(element: Element | null | undefined): void {
  element?.scrollIntoView(NEAREST);
}
