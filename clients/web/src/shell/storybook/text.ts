import { say } from "../../kit/language";

/** The words around a storybook. Those inside it are its game's. */
export const text = {
  title: say("Storybook"),
  none: say("There is no storybook here"),
  notOver: say("The book is bound when the game ends."),
  abandoned: say("This game was abandoned, so its tale has no end. The replay has what was told."),
  notThisGame: say("This game does not end as a book."),
  print: say("Print"),
  save: say("Save as a file"),
  saving: say("Saving…"),
};
