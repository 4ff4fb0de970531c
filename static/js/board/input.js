/** Keys, swipes and a gamepad become actions. */
import { UNDO } from "../engine/position.js";

const REPEAT_MS = 110;
/** A thumb rests on a pad for a while, so a pad waits before it repeats, as a keyboard does. */
const HOLD_MS = 350;
const DRAG_PX = 14;
const FLICK_PX = 8;
/** A direction is clear when it is this many times longer along than across. */
const CLEAR = 1.5;
/** The tilt at which a stick moves, and the lower one at which it resets, so that jitter moves only once. */
const STICK_PRESS = 0.6;
const STICK_RELEASE = 0.3;
const CONTROLS = "a, button, input, label, select, textarea, summary, dialog[open]";

/** By the character typed. @type {Record<string, string>} */
const CHARACTERS = {
  ARROWUP: "U",
  ARROWDOWN: "D",
  ARROWLEFT: "L",
  ARROWRIGHT: "R",
  K: "U",
  J: "D",
  H: "L",
  L: "R",
  U: UNDO,
};
/** By physical key, whatever the layout or Num Lock. @type {Record<string, string>} */
const CODES = { KeyW: "U", KeyS: "D", KeyA: "L", KeyD: "R", Numpad8: "U", Numpad2: "D", Numpad4: "L", Numpad6: "R" };

/**
 * @typedef {object} Game
 * @property {() => boolean} playing Whether a run is in play. If not, the page scrolls as any other.
 * @property {(action: string, repeated?: boolean) => void} act Takes a direction's letter, or UNDO.
 * @property {() => void} [help] Shows the list of keys.
 * @property {Record<string, () => void>} [shortcuts] By capital letter.
 */

/** @param {Game} game */
export function listen(game) {
  listenToKeys(game);
  listenToSwipes(game);
  listenToPads(game);
}

/** Play the keys and swipes that pages/early_input.py kept while this script was loading. */
export function replayEarlyInput() {
  const page = /** @type {{earlyInput?: Event[]?}} */ (/** @type {unknown} */ (window));
  const events = page.earlyInput ?? [];
  page.earlyInput = null;
  for (const event of events) event.target?.dispatchEvent(event);
}

const isDialogOpen = () => document.querySelector(":modal");

/** @param {number} x @param {number} y @param {number} least @param {number} clear */
function directionOf(x, y, least, clear) {
  const [along, across] = [Math.abs(x), Math.abs(y)].sort((a, b) => b - a);
  if (along < least || along < clear * across) return;
  if (along === Math.abs(x)) return x < 0 ? "L" : "R";
  return y < 0 ? "U" : "D";
}

/** A layout with no Latin letters falls back on the physical key. @param {KeyboardEvent} event */
const characterOf = ({ key = "", code }) => (/^[^ -ɏ]$/.test(key) ? code.slice(3) : key.toUpperCase());

/** @param {KeyboardEvent} event */
const isPlainPress = ({ altKey, ctrlKey, metaKey, repeat }) => !(altKey || ctrlKey || metaKey || repeat);

/** @param {KeyboardEvent} event */
function actionOf(event) {
  const { code, altKey, ctrlKey, metaKey, shiftKey } = event;
  const character = characterOf(event);
  if (altKey) return;
  if (ctrlKey || metaKey) return character === "Z" && !shiftKey ? UNDO : undefined;
  return CODES[code] ?? CHARACTERS[character];
}

/** @param {Game} game */
function listenToKeys({ playing, act, help, shortcuts }) {
  let last = -Infinity;

  /** @param {KeyboardEvent} event */
  function press(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (target.isContentEditable || target.matches?.("input, textarea, select") || isDialogOpen()) return;
    if (event.key === "?") return help?.();
    const action = actionOf(event);
    if (!action && isPlainPress(event)) shortcuts?.[characterOf(event)]?.();
    if (!action || !playing()) return;
    event.preventDefault();
    if (event.repeat && event.timeStamp - last < REPEAT_MS) return;
    last = event.timeStamp;
    act(action, event.repeat);
  }

  addEventListener("keydown", press);
}

/** @param {Game} game */
function listenToSwipes({ playing, act }) {
  /** The press that may yet become a move. @type {PointerEvent?} */
  let start = null;
  /** Stays true after the move, so that the rest of a swipe that ends the run does not scroll the result. */
  let swiping = false;

  /** @param {PointerEvent} event */
  function begin(event) {
    const target = /** @type {Element} */ (event.target);
    const scrolls = document.querySelector(".on-title") && !target.closest(".board");
    const isFree = !scrolls && !target.closest(CONTROLS);
    swiping = event.isPrimary && event.button === 0 && isFree && playing() && !isDialogOpen();
    start = swiping ? event : null;
  }

  /** @param {PointerEvent} event @param {number} least @param {number} clear */
  function moveIfFarEnough(event, least, clear) {
    if (event.pointerId !== start?.pointerId) return;
    const direction = directionOf(event.clientX - start.clientX, event.clientY - start.clientY, least, clear);
    if (!direction) return;
    start = null;
    if (playing()) act(direction);
  }

  /** @param {PointerEvent} event */
  function end(event) {
    if (event.type === "pointerup") moveIfFarEnough(event, FLICK_PX, 1);
    [start, swiping] = [null, false];
  }

  addEventListener("pointerdown", begin);
  addEventListener("pointermove", (event) => moveIfFarEnough(event, DRAG_PX, CLEAR));
  addEventListener("pointerup", end);
  addEventListener("pointercancel", end);
  for (const name of ["touchmove", "selectstart"]) {
    addEventListener(name, (event) => swiping && event.preventDefault(), { passive: false });
  }
}

/** Where a pad's cross (buttons 12 to 15) or left stick points. @param {Gamepad} pad @param {string} [held] */
function padDirection({ buttons, axes: [x = 0, y = 0] }, held) {
  const pressed = [..."UDLR"].filter((_, index) => buttons[12 + index]?.pressed);
  if (pressed.length) return pressed.find((direction) => direction === held) ?? pressed[0];
  return directionOf(x, y, STICK_PRESS, CLEAR) ?? (Math.hypot(x, y) > STICK_RELEASE ? held : undefined);
}

/** A pad sends no events, so it is read once a frame while one is connected. @param {Game} game */
function listenToPads({ playing, act }) {
  /** @type {string | undefined} */
  let held;
  let due = 0;
  let frame = 0;

  /** @param {number} now */
  function read(now) {
    // Some browsers offer pads only over https.
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    if (!pads.length) return;
    watch();
    const aim = pads.map((pad) => padDirection(pad, held)).find(Boolean);
    const repeated = aim === held;
    if (repeated && now < due) return;
    due = now + (repeated ? REPEAT_MS : HOLD_MS);
    held = aim;
    if (aim && playing() && !isDialogOpen()) act(aim, repeated);
  }

  function watch() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(read);
  }

  addEventListener("gamepadconnected", watch);
  watch();
}
