import { tune, type Cue } from "../../kit/sound/notes";
import type { Voice } from "../../kit/sound/voice";

/** Harp and bells, on a scale of five notes, so that any two cues agree. */
const SCALE = [294, 330, 370, 440, 494, 587, 659, 740, 880, 988];

const harp = (pitches: number[], step = 0.09) => tune(pitches, step, { seconds: 0.9, volume: 0.5 });
const bell = (hz: number, at = 0): Cue => [
  { hz, at, seconds: 2, wave: "sine" },
  { hz: hz * 2.76, at, seconds: 0.8, wave: "sine", volume: 0.2 },
];
const choir = (pitches: number[]) =>
  tune(pitches, 0, { seconds: 2.6, wave: "sine", volume: 0.45, swell: 0.6 });

const CUES: Partial<Record<string, Cue>> = {
  event: [{ hz: 1800, to: 4200, seconds: 0.3, wave: "noise", volume: 0.4, swell: 0.12 }],
  pool: harp([440, 494, 587, 659], 0.05),
  story: harp([440, 587]),
  corruption: [{ hz: 233, to: 147, seconds: 0.6, wave: "sawtooth", volume: 0.25 }],
  tie: harp([494, 440, 494, 440], 0.14),
  apex: [...bell(147), ...bell(220, 0.35), ...choir([294, 440])],
  change: bell(587),
  era_end: [...bell(440), ...bell(370, 0.4), ...bell(294, 0.8)],
  agendas: [...harp(SCALE, 0.07), ...choir([294, 370, 440, 587]), ...bell(1175, 0.8)],
};

/** Each god rises to four notes of its own, which are spelt by the end of its id. */
function ascension(god: string): Cue {
  const pitches = Array.from(god.slice(-4), (letter) => SCALE[letter.charCodeAt(0) % SCALE.length]);
  const motif = pitches.filter((hz) => hz !== undefined).toSorted((low, high) => low - high);
  return [...choir([147, 220, 294]), ...harp(motif, 0.16)];
}

export const voice: Voice = (item) =>
  item.type === "ascent" ? ascension(String(item.god)) : CUES[item.type];
