/**
 * Rewrites the page's text, and all that is added later, as a browser's translator does. The words
 * stay English, so that a test can go on reading them.
 *
 * "replacing" puts a <font> in place of each text node, as Chrome does. "merging" rewrites in place,
 * as Firefox and Safari do: a run of text nodes goes into its first, and the rest are emptied.
 */
(style) => {
  const done = new WeakMap();
  const isDue = (node) =>
    node.data.trim() &&
    done.get(node) !== node.data &&
    node.parentElement.translate &&
    !node.parentElement.closest("font, textarea, noscript, style");

  function replace(node) {
    const [outer, inner] = [document.createElement("font"), document.createElement("font")];
    inner.append(node.data);
    outer.append(inner);
    node.before(outer);
    node.remove();
  }

  function merge(node) {
    let words = node.data;
    for (let next = node.nextSibling; next instanceof Text; next = next.nextSibling) {
      words += next.data;
      next.data = "";
    }
    done.set(node, (node.data = words));
  }

  function translate() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    for (const node of nodes) {
      if (!isDue(node)) continue;
      (style === "replacing" ? replace : merge)(node);
      window.translated++;
    }
    observer.takeRecords();
  }

  const observer = new MutationObserver(translate);
  window.translated = 0;
  addEventListener("DOMContentLoaded", () => {
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    translate();
  });
};
