import { counted } from "../../kit/wording";

export const text = {
  title: "Your profile",
  whose: "Whose profile",
  none: "You get a profile when you first sit at a table. It keeps your seats and your past games, with no sign-up.",
  name: "Your name",
  rename: "Rename",
  renamed: "Your next tables will suggest that name.",
  site: {
    title: (name: string) => `Signed in as ${name}`,
    follows:
      "Your seats and past games belong to your account on this site. Sign in on any device to find them.",
    signOut: "To take them off this device, sign out of the site.",
  },
  devices: {
    title: "Your devices",
    unnamed: "A device",
    current: "this device",
    added: (day: string) => `Added ${day}`,
    seen: (day: string) => `Last used ${day}`,
    signOut: "Sign out",
    signOutOf: (device: string) => `Sign out ${device}`,
    signOutTitle: (device: string) => `Sign out ${device}?`,
    signOutWarning:
      "It loses your tables and their alerts at once, and so does any seat link that it has made. Your other devices keep them.",
    lastWarning:
      "This is your only device. Without your recovery phrase, you will lose your seats for good.",
    signOutConfirm: "Sign it out",
  },
  link: {
    open: "Add a device",
    scan: "Scan this with your other phone or computer, or open the link there. It gets all your tables.",
    qr: "QR code that adds a device",
    warning: (minutes: number) =>
      `It works once, for ${counted(minutes, "minute")}. Whoever opens it can play as you.`,
    arrived: "Add this device to your profile?",
    arrivedHelp: "Only go on if you made this link yourself, on your other device.",
    accept: "Add this device",
  },
  phrase: {
    title: "Recovery phrase",
    help: "Eight words that bring your profile back if you lose every device.",
    open: "Make a recovery phrase",
    confirmTitle: "Make a recovery phrase?",
    confirmHelp: "If you have made one before, that one will stop working.",
    confirm: "Make it",
    keep: "Write these words down, or keep them in a password manager. They are shown only now.",
    warning: "Whoever has them can play as you.",
    copy: "Copy the words",
    copied: "The words are copied.",
  },
  recover: {
    title: "Played here on another device?",
    help: "Open your profile there and choose “Add a device”, or use your recovery phrase.",
    label: "Your recovery phrase",
    submit: "Bring my profile back",
  },
  welcome: (name: string) => `Welcome back, ${name}.`,
  erase: {
    open: "Delete this profile",
    title: (name: string) => `Delete the profile of ${name}?`,
    warning:
      "Your list of games goes, and all your devices lose their seats, even in games that have not ended. The games stay for the other players. This cannot be undone.",
    confirm: "Delete it",
    done: "Your profile is deleted.",
  },
};
