/** Keys, drags and flicks become actions. */
import { UNDO } from "./position.js";

const REPEAT_MS = 110;
const DRAG_PX = 14;
const FLICK_PX = 8;
/** A direction is clear when the drag is this many times longer along it than across. */
const CLEAR = 1.5;

/** @type {Record<string, string>} */
const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };
/** By place, whatever the layout types there. @type {Record<string, string>} */
const PLACES = { KeyW: "U", KeyS: "D", KeyA: "L", KeyD: "R" };

/** @param {KeyboardEvent} event */
function actionOf({ key = "", code, altKey, ctrlKey, metaKey, shiftKey }) {
  // Undo goes by letter; a layout with no Latin letters falls back on the key's place.
  const letter = /^[^ -ɏ]$/.test(key) ? code.slice(3) : key.toUpperCase();
  if (altKey) return;
  if (ctrlKey || metaKey) return letter === "Z" && !shiftKey ? UNDO : undefined;
  return ARROWS[key] ?? PLACES[code] ?? (letter === "U" ? UNDO : undefined);
}

/** @param {() => boolean} listening @param {(action: string) => void} act */
export function onKeys(listening, act) {
  let last = -Infinity;
  addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const typing = target.isContentEditable || target.matches?.("input, textarea, select");
    const action = actionOf(event);
    if (!action || typing || !listening() || document.querySelector(":modal")) return;
    event.preventDefault();
    if (event.repeat && event.timeStamp - last < REPEAT_MS) return;
    last = event.timeStamp;
    act(action);
  });
}

/** @param {HTMLElement} board @param {(direction: string) => void} act */
export function onSwipes(board, act) {
  /** @type {PointerEvent?} */
  let start = null;

  /** @param {PointerEvent} event @param {number} least @param {number} clear */
  function weigh(event, least, clear) {
    if (event.pointerId !== start?.pointerId) return;
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    const [along, across] = [Math.abs(x), Math.abs(y)].sort((a, b) => b - a);
    if (along < least || along < clear * across) return;
    start = null;
    if (along === Math.abs(x)) act(x < 0 ? "L" : "R");
    else act(y < 0 ? "U" : "D");
  }

  addEventListener("pointerdown", (event) => {
    const onBoard = board.contains(/** @type {Node} */ (event.target));
    start = onBoard && event.isPrimary && event.button === 0 ? event : null;
  });
  addEventListener("pointermove", (event) => weigh(event, DRAG_PX, CLEAR));
  addEventListener("pointerup", (event) => {
    weigh(event, FLICK_PX, 1);
    start = null;
  });
  addEventListener("pointercancel", () => {
    start = null;
  });
}
