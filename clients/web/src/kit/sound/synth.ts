import type { Cue, Note } from "./notes";

const LOUDEST = 0.3;
const SILENT = 0.001;
const STRIKE_S = 0.01;

let output: DynamicsCompressorNode | undefined;
let audio: AudioContext | undefined;
let hiss: AudioBuffer | undefined;

// A page may start its sound only after a tap, and a phone stops it again when it sleeps.
for (const type of ["click", "keydown"]) addEventListener(type, () => void audio?.resume());

/** Readies the synthesiser. It resolves once the browser lets it sound. */
export function wake(): Promise<void> {
  if (!audio) {
    audio = new AudioContext();
    // The compressor keeps a chord from clipping.
    output = new DynamicsCompressorNode(audio);
    output.connect(audio.destination);
  }
  return audio.resume();
}

export function play(cue: Cue): void {
  // Notes given to a stopped context would all ring at the next tap.
  if (audio?.state !== "running" || !output) return;
  for (const note of cue) sound(audio, note).connect(output);
}

function sound(context: AudioContext, note: Note): AudioNode {
  const { hz, to = hz, seconds, wave = "triangle", volume = 0.8, swell = STRIKE_S } = note;
  const start = context.currentTime + (note.at ?? 0);
  const end = start + seconds;
  const source =
    wave === "noise"
      ? new AudioBufferSourceNode(context, { buffer: (hiss ??= noise(context)), loop: true })
      : new OscillatorNode(context, { type: wave });
  const pitched =
    source instanceof OscillatorNode
      ? source
      : (source.connect(new BiquadFilterNode(context, { type: "bandpass" })) as BiquadFilterNode);
  pitched.frequency.setValueAtTime(hz, start).exponentialRampToValueAtTime(to, end);
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(LOUDEST * Math.min(volume, 1), start + swell)
    .exponentialRampToValueAtTime(SILENT, end);
  source.start(start);
  source.stop(end);
  return pitched.connect(envelope);
}

function noise({ sampleRate }: AudioContext): AudioBuffer {
  const buffer = new AudioBuffer({ length: sampleRate, sampleRate });
  buffer.copyToChannel(
    Float32Array.from({ length: sampleRate }, () => 2 * Math.random() - 1),
    0,
  );
  return buffer;
}
