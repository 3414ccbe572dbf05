import { say } from "../../kit/language";

export const text = {
  title: say("Your profile"),
  whose: say("Whose profile"),
  none: say(
    "You get a profile when you first sit at a table. It keeps your seats and your past games, with no sign-up.",
  ),
  name: say("Your name"),
  rename: say("Rename"),
  renamed: say("Your next tables will suggest that name."),
  site: {
    title: (name: string) => say("Signed in as {name}", { name }),
    follows: say(
      "Your seats and past games belong to your account on this site. Sign in on any device to find them.",
    ),
    signOut: say("To take them off this device, sign out of the site."),
  },
  devices: {
    title: say("Your devices"),
    unnamed: say("A device"),
    current: say("this device"),
    added: (day: string) => say("Added {day}", { day }),
    seen: (day: string) => say("Last used {day}", { day }),
    signOut: say("Sign out"),
    signOutOf: (device: string) => say("Sign out {device}", { device }),
    signOutTitle: (device: string) => say("Sign out {device}?", { device }),
    signOutWarning: say(
      "It loses your tables and their alerts at once, and so does any seat link that it has made. Your other devices keep them.",
    ),
    lastWarning: say(
      "This is your only device. Without your recovery phrase, you will lose your seats for good.",
    ),
    signOutConfirm: say("Sign it out"),
  },
  link: {
    open: say("Add a device"),
    scan: say(
      "Scan this with your other phone or computer, or open the link there. It gets all your tables.",
    ),
    qr: say("QR code that adds a device"),
    warning: (minutes: number) =>
      say(
        "It works once, for {minutes, plural, one {# minute} other {# minutes}}. Whoever opens it can play as you.",
        { minutes },
      ),
    arrived: say("Add this device to your profile?"),
    arrivedHelp: say("Only go on if you made this link yourself, on your other device."),
    accept: say("Add this device"),
  },
  phrase: {
    title: say("Recovery phrase"),
    help: say("Eight words that bring your profile back if you lose every device."),
    open: say("Make a recovery phrase"),
    confirmTitle: say("Make a recovery phrase?"),
    confirmHelp: say("If you have made one before, that one will stop working."),
    confirm: say("Make it"),
    keep: say(
      "Write these words down, or keep them in a password manager. They are shown only now.",
    ),
    warning: say("Whoever has them can play as you."),
    copy: say("Copy the words"),
    copied: say("The words are copied."),
  },
  recover: {
    title: say("Played here on another device?"),
    help: say("Open your profile there and choose “Add a device”, or use your recovery phrase."),
    label: say("Your recovery phrase"),
    submit: say("Bring my profile back"),
  },
  welcome: (name: string) => say("Welcome back, {name}.", { name }),
  erase: {
    open: say("Delete this profile"),
    title: (name: string) => say("Delete the profile of {name}?", { name }),
    warning: say(
      "Your list of games goes, and all your devices lose their seats, even in games that have not ended. The games stay for the other players. This cannot be undone.",
    ),
    confirm: say("Delete it"),
    done: say("Your profile is deleted."),
  },
};
