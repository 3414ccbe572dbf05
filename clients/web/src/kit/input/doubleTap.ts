/**
 * Keeps the second half of a double tap from pressing whatever the first half put in its place.
 *
 * For a moment after each tap, the spot is watched. If something else comes to lie there, a small
 * invisible shield covers it. Taps elsewhere, and repeated taps on a stepper, are never held up.
 */

/** The longest pause that a phone counts as part of a double tap. */
const DOUBLE_TAP_MS = 300;
const CONTROL = "button, a, label, [role=button]";

interface Tap {
  x: number;
  y: number;
  pressed: Element;
  caption: string | null;
  /** It has done something that a second tap would do to the next card, unit or page. */
  isSpent: boolean;
}

const shield = Object.assign(document.createElement("div"), {
  className: "tap-shield",
  popover: "manual",
});
const changes = new MutationObserver(coverIfChanged);
let tap: Tap | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

/** A button may be reused for another action. A region's text only counts what stands on it. */
const captionOf = (control: Element) =>
  control instanceof HTMLButtonElement ? control.textContent : null;

function coverIfChanged(): void {
  const under = tap && document.elementFromPoint(tap.x, tap.y);
  if (!tap || !under || under === shield) return;
  const isSame = tap.pressed.contains(under) && captionOf(tap.pressed) === tap.caption;
  if (isSame && !tap.isSpent) return;
  // Whatever is outside an open sheet is inert, and would let the tap through.
  (under.closest("dialog") ?? document.body).append(shield);
  Object.assign(shield.style, { left: `${tap.x}px`, top: `${tap.y}px` });
  // Before iOS 17 its z-index has to do, which misplaces it only in a sheet that is still rising.
  // eslint-disable-next-line no-restricted-properties
  (shield as Partial<HTMLElement>).showPopover?.();
  changes.takeRecords();
}

function forget(): void {
  tap = undefined;
  changes.disconnect();
  shield.remove();
}

function forgetSoon(): void {
  clearTimeout(timer);
  timer = setTimeout(forget, DOUBLE_TAP_MS);
}

function watch({ target, detail, clientX: x, clientY: y }: MouseEvent): void {
  // A click from a keyboard or a screen reader has no count, and no place.
  if (detail === 0 || target === shield || !(target instanceof Element)) return;
  forget();
  const pressed = target.closest(CONTROL) ?? target;
  tap = { x, y, pressed, caption: captionOf(pressed), isSpent: false };
  changes.observe(document.body, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  forgetSoon();
}

/** For an action after which the same button, with the same words, may mean something else. */
export function spendTap(): void {
  if (tap) tap.isSpent = true;
  coverIfChanged();
}

export function guardDoubleTaps(): void {
  addEventListener("click", watch, { capture: true });
  // The shield must outlast a finger that is on it, and must not take the focus from a field.
  shield.addEventListener("pointerdown", forgetSoon);
  shield.addEventListener("mousedown", (event) => event.preventDefault());
  shield.addEventListener("click", (event) => event.stopPropagation());
}
