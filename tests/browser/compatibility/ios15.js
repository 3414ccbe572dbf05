/** Takes away what scripts have gained since iOS 15.0. */
() => {
  const gained = [
    [
      window,
      "BroadcastChannel HTMLDialogElement OffscreenCanvas requestIdleCallback structuredClone",
    ],
    [AbortSignal, "any timeout"],
    [AbortSignal.prototype, "reason throwIfAborted"],
    [Array, "fromAsync"],
    [Array.prototype, "at findLast findLastIndex toReversed toSorted toSpliced with"],
    [CanvasRenderingContext2D.prototype, "roundRect"],
    [Element.prototype, "moveBefore"],
    [HTMLDialogElement.prototype, "close open returnValue show showModal"],
    [HTMLElement.prototype, "hidePopover inert popover showPopover togglePopover"],
    [HTMLFormElement.prototype, "requestSubmit"],
    [Map, "groupBy"],
    [Navigator.prototype, "userActivation vibrate wakeLock"],
    [Object, "groupBy hasOwn"],
    [Promise, "try withResolvers"],
    [Set.prototype, "difference intersection isSubsetOf union"],
    [String.prototype, "at isWellFormed toWellFormed"],
    [URL, "canParse parse"],
  ];
  for (const [owner, names] of gained) for (const name of names.split(" ")) delete owner[name];

  const { supports } = CSS;
  CSS.supports = (...query) => !/:has|focus-visible|field-sizing/.test(query) && supports(...query);
  const { matches } = Element.prototype;
  Element.prototype.matches = function (selector) {
    return matches.call(this, selector.replace(":focus-visible", ":unknown"));
  };
};
