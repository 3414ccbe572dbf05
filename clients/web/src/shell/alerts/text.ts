export const text = {
  yourMove: "Your move",
  secretTurn: "A secret turn",
  asked: "Do you agree?",
  badge: (call: string) => `● ${call}`,
  title: "When it is your turn",
  switches: {
    badge: "Mark the tab",
    sound: "Play a chime",
    vibration: "Vibrate",
    push: "Notify me when I am away",
  },
  gameSounds: "Game sounds",
  noVibration: "This browser cannot vibrate.",
  push: {
    insecure:
      "Browsers allow notifications only over HTTPS, and this server is on plain HTTP. Keep this page open instead.",
    needsInstall:
      "On an iPhone or iPad, notifications need the app: tap Share, then Add to Home Screen. It keeps its own seats, so join your next table from there.",
    unsupported: "This browser has no notifications.",
    denied: "Notifications are blocked for this site. Allow them in the browser’s settings.",
    failed: "Notifications could not be set up. Check that you are online, and try again.",
  },
  install: "Add to the home screen",
};
