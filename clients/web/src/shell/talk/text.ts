import { say } from "../../kit/language";

const withCount = (label: string, unread: number) =>
  unread ? say("{label}, {unread} new", { label, unread }) : label;

export const text = {
  chat: say("Chat"),
  chatAndNews: say("What has happened, and chat"),
  withCount,
  tabs: { news: say("Events"), table: say("Table"), spectators: say("Spectators") },
  log: (title: string) => say("Chat: {title}", { title }),
  empty: say("Nobody has said anything yet."),
  unread: say("New", { context: "messages" }),
  you: say("You"),
  yourMove: say("Your move: back to the game"),
  audience: {
    table: say("Everyone can read this, including spectators."),
    side: (names: string) => say("Only {names} can read this.", { names }),
    spectators: say("Only spectators see this chat."),
  },
  field: (title: string) => say("Message to {title}", { title }),
  placeholder: { table: say("Say it to the table"), spectators: say("Say it to the spectators") },
  whisper: (title: string) => say("Only to {title}", { title }),
  send: say("Send"),
  blank: say("Type something first."),
  tooLong: (over: number) =>
    say("That is {over, plural, one {# character} other {# characters}} too long.", { over }),
  sending: say("Sending…"),
  waiting: say("Will be sent when you are back"),
  notSent: say("Not sent."),
  again: say("Send again"),
  edit: say("Edit"),
  closed: {
    spectator: say("Spectators can read the table’s chat, but not write in it."),
    muted: say("The host has muted you, so what you write is hidden. You can still read along."),
    spectatorsMuted: say("The host has muted the spectators."),
    table: say("This table takes no more messages."),
  },
  name: {
    label: say("Your name, for the other spectators"),
    placeholder: say("Your name, to join in"),
    keep: say("OK"),
    change: (name: string) => say("Talking as {name}. Change", { name }),
  },
  reactions: {
    title: say("Quick reactions"),
    offline: say("A reaction cannot wait until you are back."),
    applause: say("Applaud"),
    laugh: say("Laugh"),
    wow: say("Wow"),
    think: say("Hmm"),
    ouch: say("Ouch"),
    hurry: say("Hurry up"),
  },
};
