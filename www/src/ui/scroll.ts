export function revealInPane(
  element: Element | null | undefined,
  block: ScrollLogicalPosition = "nearest",
): void {
  // `container` keeps the page around a pane still, such as an iframe's host, where it is known.
  const options = { block, container: "nearest" };
  element?.scrollIntoView(options);
}
