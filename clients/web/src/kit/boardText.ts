/** The board viewer's words, which load with it. */
export const boardText = {
  closer: "Zoom in",
  further: "Zoom out",
  whole: "Show the whole board",
  keys: "Arrow keys pan, plus and minus zoom, and 0 shows the whole board.",
};
