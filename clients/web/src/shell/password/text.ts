export const text = {
  title: "This server is private",
  why: "Setting a table needs its password, once on each device. Joining one does not.",
  label: "Password",
  show: "Show it",
  hide: "Hide it",
  blank: "Type the password first.",
  send: "Continue",
};
