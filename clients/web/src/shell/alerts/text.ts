import { say } from "../../kit/language";

export const text = {
  yourMove: say("Your move"),
  secretTurn: say("A secret turn"),
  asked: say("Do you agree?"),
  badge: (call: string) => `● ${call}`,
  title: say("When it is your turn"),
  switches: {
    badge: say("Mark the tab"),
    sound: say("Play a chime"),
    vibration: say("Vibrate"),
    push: say("Notify me when I am away"),
  },
  gameSounds: say("Game sounds"),
  noVibration: say("This browser cannot vibrate."),
  push: {
    insecure: say(
      "Browsers allow notifications only over HTTPS, and this server is on plain HTTP. Keep this page open instead.",
    ),
    needsInstall: say(
      "On an iPhone or iPad, notifications need the app: tap Share, then Add to Home Screen. It keeps its own seats, so join your next table from there.",
    ),
    unsupported: say("This browser has no notifications."),
    denied: say("Notifications are blocked for this site. Allow them in the browser’s settings."),
    failed: say("Notifications could not be set up. Check that you are online, and try again."),
  },
  install: say("Add to the home screen"),
};
