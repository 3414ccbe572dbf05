import { counted } from "../../kit/wording";

const withCount = (label: string, unread: number) => (unread ? `${label}, ${unread} new` : label);

export const text = {
  chat: "Chat",
  chatAndNews: "What has happened, and chat",
  withCount,
  tabs: { news: "Events", table: "Table", spectators: "Spectators" },
  log: (title: string) => `Chat: ${title}`,
  empty: "Nobody has said anything yet.",
  unread: "New",
  you: "You",
  yourMove: "Your move: back to the game",
  audience: {
    table: "Everyone can read this, including spectators.",
    side: (names: string) => `Only ${names} can read this.`,
    spectators: "Only spectators see this chat.",
  },
  field: (title: string) => `Message to ${title}`,
  placeholder: { table: "Say it to the table", spectators: "Say it to the spectators" },
  whisper: (title: string) => `Only to ${title}`,
  send: "Send",
  blank: "Type something first.",
  tooLong: (over: number) => `That is ${counted(over, "character")} too long.`,
  sending: "Sending…",
  waiting: "Will be sent when you are back",
  notSent: "Not sent.",
  again: "Send again",
  edit: "Edit",
  closed: {
    spectator: "Spectators can read the table’s chat, but not write in it.",
    muted: "The host has muted you, so what you write is hidden. You can still read along.",
    spectatorsMuted: "The host has muted the spectators.",
    table: "This table takes no more messages.",
  },
  name: {
    label: "Your name, for the other spectators",
    placeholder: "Your name, to join in",
    keep: "OK",
    change: (name: string) => `Talking as ${name}. Change`,
  },
  reactions: {
    title: "Quick reactions",
    offline: "A reaction cannot wait until you are back.",
    applause: "Applaud",
    laugh: "Laugh",
    wow: "Wow",
    think: "Hmm",
    ouch: "Ouch",
    hurry: "Hurry up",
  },
};
