/** The words of the host's own list, which load with it. */
export const text = {
  readAs: "This is how they were read. Tap the button above to correct them.",
  asRead: "Your list, as it was read",
  more: (count: number) => `The list goes on for ${count} more.`,
  title: (things: string) => `Your own ${things}`,
  field: "Type or paste them here",
  mixing: "Play with",
  mixed: "Mine and the pack’s",
  alone: "Only mine",
  use: "Use these",
  takeOut: "Take mine out",
  nothingYet: "Type or paste some first.",
};
