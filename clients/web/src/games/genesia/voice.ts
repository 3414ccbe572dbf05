import { tune, type Cue } from "../../kit/sound/notes";
import type { Voice } from "../../kit/sound/voice";

/** Drums, horns and a reed pipe. */
const drum = (at: number, volume = 1): Cue => [
  { hz: 190, to: 60, at, seconds: 0.3, wave: "sine", volume },
  { hz: 500, at, seconds: 0.08, wave: "noise", volume },
];
const horn = (pitches: number[], step: number, seconds = 0.6) =>
  tune(pitches, step, { seconds, wave: "sawtooth", volume: 0.3, swell: 0.05 });
const pipe = (pitches: number[], step = 0.12) =>
  tune(pitches, step, { seconds: 0.4, wave: "sine", volume: 0.5, swell: 0.03 });

const WAR = [...drum(0), ...drum(0.22, 0.6), ...drum(0.44), ...horn([196, 185], 0.45, 1)];
const PEACE = pipe([523, 440, 392], 0.18);

const CUES: Partial<Record<string, Cue>> = {
  age: [...drum(0), ...horn([262, 392], 0.3, 1.1)],
  packs_passed: [{ hz: 2500, to: 1200, seconds: 0.18, wave: "noise", volume: 0.4, swell: 0.05 }],
  played: pipe([587]),
  recruited: drum(0, 0.4),
  founded: [...drum(0, 0.5), ...pipe([392, 523, 659])],
  no_war: PEACE,
  attacked: [...drum(0), { hz: 3600, to: 2200, at: 0.05, seconds: 0.25, wave: "noise" }],
  conquest: horn([262, 330, 392], 0.1),
  captured: [{ hz: 700, to: 120, seconds: 0.8, wave: "noise", volume: 1 }, ...drum(0.1)],
  final: [...drum(0), ...drum(0.6), ...horn([262, 262, 392, 330, 392, 523], 0.2, 1.2)],
};

export const voice: Voice = ({ type, war }) => {
  if (type !== "war_or_peace") return CUES[type];
  return Array.isArray(war) && war.length > 0 ? WAR : PEACE;
};
