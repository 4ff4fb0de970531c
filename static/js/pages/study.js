/** The study board's page: what each button, key, swipe and paste does. */
import "../site/back-arrow.js";
import { listen } from "../board/input.js";
import { UNDO } from "../engine/position.js";
import { all, byId } from "../lib/dom.js";
import { StudyBoard } from "../study/study-board.js";

const board = new StudyBoard(byId("study"));
const frame = all("#study .frame")[0];
const text = /** @type {HTMLTextAreaElement} */ (byId("text"));
/** A touch elsewhere scrolls the page. */
let touchesElsewhere = false;
/** Whether the present press has been a swipe, and so is no tap. */
let swiped = false;

function start() {
  if (board.cells.some(Boolean)) board.show();
  else board.edit(0);
}

function finishEditing() {
  board.show();
  byId("edit").focus({ preventScroll: true });
}

/** @param {string} action */
function act(action) {
  swiped = true;
  if (action === UNDO) board.takeBack();
  else board.move(action);
}

/** Whether the key was used. @param {string} key @param {boolean} onBoard */
function press(key, onBoard) {
  const picks = board.mode === "tiles" || board.mode === "placing";
  if (picks && board.picker.press(key)) return true;
  if (board.mode === "tiles" && board.editor.press(key, onBoard)) return true;
  if (key === "Escape" && board.mode !== "moves") finishEditing();
  else if (key.toUpperCase() === "C") board.toggleLine();
  else if (key.toUpperCase() === "E") board.edit(board.picker.square);
  else return false;
  return true;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  touchesElsewhere = false;
  if (event.altKey || event.ctrlKey || event.metaKey || target.matches("textarea")) return;
  if (!press(event.key ?? "", byId("squares").contains(target))) return;
  event.preventDefault();
  event.stopPropagation();
}

/** @param {PointerEvent} event */
function onPointer({ target }) {
  [touchesElsewhere, swiped] = [!frame.contains(/** @type {Node} */ (target)), false];
}

/** @param {ClipboardEvent} event */
function onPaste({ target, clipboardData }) {
  if (target === text) return;
  text.value = clipboardData?.getData("text").slice(0, text.maxLength) ?? "";
  if (text.value.trim()) text.form?.requestSubmit();
}

addEventListener("keydown", onKey, { capture: true });
addEventListener("pointerdown", onPointer, { capture: true });
addEventListener("paste", onPaste);
addEventListener("popstate", () => {
  board.history.restore();
  start();
});
byId("paste").addEventListener("submit", () => byId("paste").setAttribute("action", board.history.url));
listen({ playing: () => board.mode !== "tiles" && !touchesElsewhere, act });
for (const [square, element] of all(".square", frame).entries())
  element.addEventListener("click", () => swiped || board.edit(square));
for (const button of all("[data-move]")) button.addEventListener("click", () => board.move(button.dataset.move ?? ""));
byId("edit").addEventListener("click", () => board.edit(board.picker.square));
byId("done").addEventListener("click", finishEditing);
byId("take-back").addEventListener("click", () => board.takeBack());
byId("line").addEventListener("click", () => board.toggleLine());
// A radio button that kept the focus would take the arrow keys.
byId("new-tile").addEventListener(
  "click",
  ({ detail }) => detail && setTimeout(() => all("#new-tile :focus")[0]?.blur()),
);
start();
