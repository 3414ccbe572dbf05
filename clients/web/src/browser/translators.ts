/**
 * Keeps the page current under a browser's translator.
 *
 * A translator rewrites, merges, moves and replaces the nodes that Preact goes on holding. So each
 * element whose contents change outside a render is remembered as Preact left it. Preact is shown
 * that version, and just before it changes anything there, that version is put back, for the
 * translator to do again. Everything else stays translated, so a ticking clock makes no flicker.
 *
 * A signal placed in JSX writes its text outside a render. Place its `.value` instead.
 */
import { options } from "preact";

const CHANGES = {
  subtree: true,
  childList: true,
  characterData: true,
  characterDataOldValue: true,
};
/** A translator moves words into and out of these, so the sentence around one goes back with it. */
const INLINE = /^(A|B|BDI|EM|I|SMALL|SPAN|STRONG)$/;

/** As Preact left them: each rewritten element's children, their parents, and their words. */
const childrenOf = new WeakMap<Node, Node[]>();
const parentOf = new WeakMap<Node, Node>();
const wordsOf = new WeakMap<Node, string>();

const observer = new MutationObserver(remember);
let isRendering = false;

function remember(records: MutationRecord[]): void {
  const rewritten = new Map<Node, Node[]>();
  const note = (parent: Node | null) => {
    // The body also holds what extensions and polyfills add, which is theirs to keep.
    if (parent && parent !== document.body && !childrenOf.has(parent))
      rewritten.set(parent, [...parent.childNodes]);
  };
  for (const { type, target } of records) if (type === "childList") note(target);
  for (const { type, target, oldValue } of records) {
    if (type !== "characterData" || wordsOf.has(target)) continue;
    wordsOf.set(target, oldValue ?? "");
    note(target.parentNode);
  }
  for (const { target, addedNodes, removedNodes, previousSibling } of [...records].reverse()) {
    const added = [...addedNodes];
    const before = rewritten.get(target)?.filter((node) => !added.includes(node));
    before?.splice(previousSibling ? before.indexOf(previousSibling) + 1 : 0, 0, ...removedNodes);
    if (before) rewritten.set(target, before);
    // Preact may yet write deep inside an element that has been swapped for a copy.
    for (const node of removedNodes) observer.observe(node, CHANGES);
  }
  for (const [parent, children] of rewritten) {
    // Children that have a parent already were moved here, into the translator's own element.
    if (!children.some((child) => parentOf.has(child))) intercept(parent, children);
  }
}

/** Stands between Preact and the few DOM members by which it reads and changes these nodes. */
function intercept(parent: Node, children: Node[]): void {
  childrenOf.set(parent, children);
  for (const method of ["insertBefore", "moveBefore"]) restoreBefore(parent, method, () => parent);
  for (const child of children) {
    parentOf.set(child, parent);
    restoreBefore(child, "remove", () => parentOf.get(child));
    answer(child, "parentNode", (home) => home);
    answer(child, "nextSibling", (home) => {
      const siblings = childrenOf.get(home) ?? [];
      return siblings[siblings.indexOf(child) + 1] ?? null;
    });
    if (!(child instanceof Text)) continue;
    Object.defineProperty(child, "data", {
      configurable: true,
      get: () => child.nodeValue,
      set(words: string) {
        if (isRendering) restore(parentOf.get(child));
        child.nodeValue = words;
      },
    });
  }
}

const builtIn = (node: Node, name: string): unknown =>
  Reflect.get(Object.getPrototypeOf(node) as object, name, node);

function restoreBefore(node: Node, method: string, affected: () => Node | undefined): void {
  const run = builtIn(node, method);
  if (typeof run !== "function") return;
  Reflect.set(node, method, (...parameters: unknown[]): unknown => {
    if (isRendering) restore(affected());
    return run.apply(node, parameters) as unknown;
  });
}

function answer(node: Node, property: string, asLeft: (parent: Node) => Node | null): void {
  Object.defineProperty(node, property, {
    configurable: true,
    get() {
      const parent = isRendering && parentOf.get(node);
      return parent ? asLeft(parent) : builtIn(node, property);
    },
  });
}

function restore(parent: Node | null | undefined): void {
  const children = parent && childrenOf.get(parent);
  if (!parent || !children) return;
  childrenOf.delete(parent);
  for (const child of children) {
    parentOf.delete(child);
    if (wordsOf.has(child)) child.nodeValue = wordsOf.get(child) ?? "";
    wordsOf.delete(child);
  }
  for (const node of [...parent.childNodes]) {
    if (children.includes(node)) continue;
    parent.removeChild(node);
    restore(parentOf.get(node));
  }
  // Only what is out of place is moved, since a move loses the focus.
  children.forEach((child, place) => {
    const there = parent.childNodes[place] ?? null;
    if (there !== child) parent.insertBefore(child, there);
  });
  if (INLINE.test(parent.nodeName)) restore(parent.parentNode);
}

function asOwn(render: () => void): void {
  remember(observer.takeRecords());
  isRendering = true;
  try {
    render();
  } finally {
    isRendering = false;
    for (const { target } of observer.takeRecords())
      if (!target.isConnected) restore(parentOf.get(target.getRootNode()));
    observer.takeRecords();
  }
}

/** Does the first render, and tells that and every later one from a translator's work. */
export function renderUnderTranslators(render: () => void): void {
  options.debounceRendering = (later) => queueMicrotask(() => asOwn(later));
  observer.observe(document.body, CHANGES);
  asOwn(render);
}
