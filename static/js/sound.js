/** Sounds, synthesised from short sine tones. */
import { byId } from "./dom.js";

/** Each is semitones above middle C, the seconds between them, and loudness. @type {Record<string, [number[], number, number]>} */
const TUNES = {
  slide: [[-10], 0.04, 0.05],
  merge: [[0], 0.08, 0.09],
  trophy: [[12, 16, 19, 24], 0.08, 0.08],
  goal: [[0, 4, 7, 12, 16, 19, 24], 0.09, 0.1],
  end: [[7, 4, 0, -5], 0.16, 0.09],
};
const PENTATONIC = [0, 2, 4, 7, 9];

/** @type {AudioContext | undefined} */
let context;

/** Play after the frame is drawn, since opening the audio device can take a while. @param {string} name */
export function play(name, pitch = 0) {
  if (byId("mute").ariaPressed === "true" || navigator.userActivation?.hasBeenActive === false) return;
  requestAnimationFrame(() => setTimeout(() => sing(name, pitch)));
}

/** Bigger merges sound higher. @param {number} points */
export function pitchOf(points) {
  const step = Math.min(Math.floor(Math.log2(points)) - 2, 14);
  return PENTATONIC[step % 5] + 12 * Math.floor(step / 5);
}

/** @param {string} name @param {number} pitch */
function sing(name, pitch) {
  context ??= new AudioContext();
  if (context.state !== "running") context.resume();
  const [notes, gap, loudness] = TUNES[name];
  let at = context.currentTime;
  for (const note of notes) {
    const tone = new OscillatorNode(context, { frequency: 261.63 * 2 ** ((note + pitch) / 12) });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(loudness, at + 0.006);
    volume.gain.exponentialRampToValueAtTime(0.0001, at + 3 * gap);
    tone.connect(volume).connect(context.destination);
    tone.start(at);
    tone.stop(at + 3 * gap);
    at += gap;
  }
}
