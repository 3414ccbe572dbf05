import { effect } from "@preact/signals";
import { preferences } from "./preferences";

const CHIME = [
  { hz: 659, seconds: 0.7 },
  { hz: 988, seconds: 0.7, at: 0.13 },
];
const BUZZ_MS = [90, 70, 160];

/** Only those who want the chime load the synthesiser. Offline, they go without it. */
const synth = () => import("../../kit/sound/synth").catch(() => undefined);

effect(() => {
  if (preferences.value.sound) void synth().then((loaded) => loaded?.wake());
});

/** For the tap that turns the sound on. */
export function tryChime(): void {
  void synth().then((loaded) => loaded?.wake().then(chime));
}

export function chime(): void {
  void synth().then((loaded) => loaded?.play(CHIME));
}

export const canVibrate = "vibrate" in navigator;

export function buzz(): void {
  // Before the first tap it is refused, with an error in the console.
  const isUntouched = "userActivation" in navigator && !navigator.userActivation.hasBeenActive;
  if (canVibrate && !isUntouched) navigator.vibrate(BUZZ_MS);
}
