/** Keys, swipes and a gamepad become actions. */
import { UNDO } from "../engine/position.js";

const REPEAT_MS = 110;
/** A thumb rests on a pad for a while, so a pad waits before it repeats, as a keyboard does. */
const HOLD_MS = 350;
const DRAG_PX = 14;
const FLICK_PX = 8;
/** A direction is clear when it is this many times longer along than across. */
const CLEAR = 1.5;
/** How far a stick leans to count, and how far back it comes to let go: a trembling one moves once. */
const LEAN = 0.6;
const REST = 0.3;
const CONTROLS = "a, button, input, label, select, textarea, summary, dialog[open]";

/** By what the key means. @type {Record<string, string>} */
const MEANINGS = {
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
/** By place, whatever the layout or Num Lock types there. @type {Record<string, string>} */
const PLACES = { KeyW: "U", KeyS: "D", KeyA: "L", KeyD: "R", Numpad8: "U", Numpad2: "D", Numpad4: "L", Numpad6: "R" };

/**
 * @typedef {object} Game
 * @property {() => boolean} playing Whether a run is in play. If not, the page scrolls as any other.
 * @property {(action: string) => void} act Takes a direction's letter, or UNDO.
 * @property {() => void} [help] Shows the list of keys.
 * @property {AbortSignal} [signal] Ends the listening.
 */

/** @param {Game} game */
export function listen(game) {
  listenToKeys(game);
  listenToSwipes(game);
  listenToPads(game);
}

const asking = () => document.querySelector(":modal");

/** @param {number} x @param {number} y @param {number} least @param {number} clear */
function directionOf(x, y, least, clear) {
  const [along, across] = [Math.abs(x), Math.abs(y)].sort((a, b) => b - a);
  if (along < least || along < clear * across) return;
  if (along === Math.abs(x)) return x < 0 ? "L" : "R";
  return y < 0 ? "U" : "D";
}

/** @param {KeyboardEvent} event */
function actionOf({ key = "", code, altKey, ctrlKey, metaKey, shiftKey }) {
  // A layout with no Latin letters falls back on the key's place.
  const meaning = /^[^ -ɏ]$/.test(key) ? code.slice(3) : key.toUpperCase();
  if (altKey) return;
  if (ctrlKey || metaKey) return meaning === "Z" && !shiftKey ? UNDO : undefined;
  return PLACES[code] ?? MEANINGS[meaning];
}

/** @param {Game} game */
function listenToKeys({ playing, act, help, signal }) {
  let last = -Infinity;

  /** @param {KeyboardEvent} event */
  function press(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (target.isContentEditable || target.matches?.("input, textarea, select") || asking()) return;
    if (event.key === "?") return help?.();
    const action = actionOf(event);
    if (!action || !playing()) return;
    event.preventDefault();
    if (event.repeat && event.timeStamp - last < REPEAT_MS) return;
    last = event.timeStamp;
    act(action);
  }

  addEventListener("keydown", press, { signal });
}

/** @param {Game} game */
function listenToSwipes({ playing, act, signal }) {
  /** The press that may yet become a move. @type {PointerEvent?} */
  let start = null;
  /** Outlasts the move, so that the rest of a swipe that ends the run does not scroll its result. */
  let swiping = false;

  /** @param {PointerEvent} event */
  function begin(event) {
    const onControl = /** @type {Element} */ (event.target).closest(CONTROLS);
    swiping = event.isPrimary && event.button === 0 && !onControl && playing() && !asking();
    start = swiping ? event : null;
  }

  /** @param {PointerEvent} event @param {number} least @param {number} clear */
  function weigh(event, least, clear) {
    if (event.pointerId !== start?.pointerId) return;
    const direction = directionOf(event.clientX - start.clientX, event.clientY - start.clientY, least, clear);
    if (!direction) return;
    start = null;
    if (playing()) act(direction);
  }

  /** @param {PointerEvent} event */
  function end(event) {
    if (event.type === "pointerup") weigh(event, FLICK_PX, 1);
    [start, swiping] = [null, false];
  }

  addEventListener("pointerdown", begin, { signal });
  addEventListener("pointermove", (event) => weigh(event, DRAG_PX, CLEAR), { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
  for (const name of ["touchmove", "selectstart"]) {
    addEventListener(name, (event) => swiping && event.preventDefault(), { signal, passive: false });
  }
}

/** Where a pad's cross (buttons 12 to 15) or left stick points. @param {Gamepad} pad @param {string} [held] */
function aimOf({ buttons, axes: [x = 0, y = 0] }, held) {
  const pressed = [..."UDLR"].filter((_, index) => buttons[12 + index]?.pressed);
  if (pressed.length) return pressed.find((direction) => direction === held) ?? pressed[0];
  return directionOf(x, y, LEAN, CLEAR) ?? (Math.hypot(x, y) > REST ? held : undefined);
}

/** A pad sends no events, so it is read once a frame while one is connected. @param {Game} game */
function listenToPads({ playing, act, signal }) {
  /** @type {string | undefined} */
  let held;
  let due = 0;
  let frame = 0;

  /** @param {number} now */
  function read(now) {
    // Some browsers offer pads only over https.
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    if (!pads.length || signal?.aborted) return;
    watch();
    const aim = pads.map((pad) => aimOf(pad, held)).find(Boolean);
    if (aim === held && now < due) return;
    due = now + (aim === held ? REPEAT_MS : HOLD_MS);
    held = aim;
    if (aim && playing() && !asking()) act(aim);
  }

  function watch() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(read);
  }

  addEventListener("gamepadconnected", watch, { signal });
  watch();
}
