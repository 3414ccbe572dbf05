import { tune, type Cue } from "../../kit/sound/notes";
import type { Voice } from "../../kit/sound/voice";

/** Steel, static and a low drone. */
const HIT: Cue = [
  { hz: 2600, to: 500, seconds: 0.16, wave: "noise", volume: 1 },
  { hz: 220, to: 70, seconds: 0.2, wave: "square", volume: 0.35 },
];
const drone = (hz: number, to: number, seconds: number): Cue =>
  [1, 1.06].map((apart) => ({
    hz: hz * apart,
    to: to * apart,
    seconds,
    wave: "sawtooth",
    volume: 0.3,
    swell: seconds / 3,
  }));
const glitter = (pitches: number[]) =>
  tune(pitches, 0.06, { seconds: 0.5, wave: "sine", volume: 0.45 });

const VICTORY = tune([330, 415, 494, 659, 494, 659, 831], 0.14, { seconds: 1.1, volume: 0.6 });
const DEFEAT = [...tune([330, 311, 247, 165], 0.35, { seconds: 1.2 }), ...drone(110, 55, 2.4)];

const CUES: Partial<Record<string, Cue>> = {
  attack: HIT,
  blow: HIT,
  cast: [{ hz: 300, to: 1500, seconds: 0.35, swell: 0.15, volume: 0.5 }, ...glitter([1319, 1568])],
  death: [
    { hz: 392, to: 49, seconds: 0.8, wave: "sawtooth", volume: 0.35 },
    { hz: 400, to: 90, seconds: 0.7, wave: "noise" },
  ],
  summon: drone(82, 165, 0.7),
  summoning: drone(110, 104, 1.8),
  summoning_broken: [{ hz: 5000, seconds: 0.5, wave: "noise" }, ...glitter([1568, 1175, 880])],
  boss: [...drone(55, 110, 2.2), ...drone(156, 147, 2.2)],
  artifact: glitter([659, 831, 988, 1319]),
  chest: glitter([784, 1047]),
  found: glitter([784, 1047]),
  travel: [{ hz: 200, to: 3000, seconds: 0.8, wave: "noise", swell: 0.4 }],
};

/** A spectator hears every ending as somebody's victory. */
export const voice: Voice = ({ type }, { table, you }) => {
  if (type !== "ending") return CUES[type];
  const winners = table.result?.winners as number[] | undefined;
  return !you || winners?.includes(you.seat) ? VICTORY : DEFEAT;
};
