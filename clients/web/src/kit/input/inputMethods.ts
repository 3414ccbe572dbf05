/** Safari ends a composition before the key that ended it arrives, and marks the key only so. */
const INPUT_METHOD = 229;

/** Keeps every handler on the page from a key that was pressed to compose Japanese, say. */
export function guardInputMethods(): void {
  const guard = (event: KeyboardEvent) => {
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    if (!event.isComposing && event.keyCode !== INPUT_METHOD) return;
    event.stopImmediatePropagation();
    // Nor may the browser itself submit a form, or close a sheet.
    if (!event.isComposing && ["Enter", "Escape"].includes(event.key)) event.preventDefault();
  };
  addEventListener("keydown", guard, { capture: true });
}
