export const text = {
  hint: {
    ask: "Hint",
    thinking: "Thinking…",
    dismiss: "Hide the hint",
    notNow: "Hints are on at this table. Players can ask for one when it is their move.",
  },
  coach: {
    title: "How you win",
    aboutHints: "Not sure what to do? Tap Hint, at the top, and a good move lights up.",
    begin: "Begin",
    next: "Got it",
    skip: "Skip the guide",
  },
};
