import { say } from "../../kit/language";

export const text = {
  title: say("This server is private"),
  why: say("Setting a table needs its password, once on each device. Joining one does not."),
  label: say("Password"),
  show: say("Show it"),
  hide: say("Hide it"),
  blank: say("Type the password first."),
  send: say("Continue"),
};
