/** Sounds, synthesised from short sine tones. */

/** Each is semitones above middle C, the seconds between them, and loudness. @type {Record<string, [number[], number, number]>} */
const TUNES = {
  slide: [[-10], 0.04, 0.05],
  merge: [[0], 0.08, 0.09],
  trophy: [[12, 16, 19, 24], 0.08, 0.08],
  goal: [[0, 4, 7, 12, 16, 19, 24], 0.09, 0.1],
  best: [[7, 12, 16, 12, 19], 0.1, 0.1],
  streak: [[7, 9, 12, 14], 0.07, 0.09],
  limit: [[0, 7, 12], 0.14, 0.1],
  end: [[7, 4, 0, -5], 0.16, 0.09],
};
const PENTATONIC = [0, 2, 4, 7, 9];

/** @type {AudioContext | undefined} */
let context;
/** The latest tune's output node. @type {GainNode | undefined} */
let output;

const muted = () => document.querySelector("html[data-muted], #mute[aria-pressed=true]");

function wake() {
  context ??= new AudioContext();
  if (context.state !== "running") context.resume();
  return context;
}

// iOS opens the audio device only inside a tap's own handler, and closes it again after a call or a locked screen.
for (const name of ["touchend", "click"]) addEventListener(name, () => muted() || wake());

/** Play after the frame is drawn, since opening the audio device can take a while. @param {string} name */
export function play(name, pitch = 0) {
  if (muted() || navigator.userActivation?.hasBeenActive === false) return;
  requestAnimationFrame(() => setTimeout(() => playTune(name, pitch)));
}

/** Bigger merges sound higher. @param {number} points */
export function pitchOf(points) {
  const step = Math.min(Math.floor(Math.log2(points)) - 2, 14);
  return PENTATONIC[step % 5] + 12 * Math.floor(step / 5);
}

/** @param {string} name @param {number} pitch */
function playTune(name, pitch) {
  const context = wake();
  // Tunes wait while the device is closed, and would all sound at once when it opens.
  if (context.state !== "running") output?.disconnect();
  output = new GainNode(context);
  output.connect(context.destination);
  const [notes, gap, loudness] = TUNES[name];
  let at = context.currentTime;
  for (const note of notes) {
    const tone = new OscillatorNode(context, { frequency: 261.63 * 2 ** ((note + pitch) / 12) });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(loudness, at + 0.006);
    volume.gain.exponentialRampToValueAtTime(0.0001, at + 3 * gap);
    tone.connect(volume).connect(output);
    tone.start(at);
    tone.stop(at + 3 * gap);
    at += gap;
  }
}
