/** The play page: an action shows at once, joins the outbox, and is confirmed unseen. */
import { all, ask, byId } from "./dom.js";
import { onKeys, onSwipes } from "./input.js";
import { Outbox } from "./outbox.js";
import { Position, UNDO } from "./position.js";
import * as screen from "./screen.js";
import * as sound from "./sound.js";
import { findCrashed } from "./store.js";

/** The celebration blocks nothing, and steps aside once the player has played on this far. */
const CELEBRATION_MOVES = 12;
const STRAY_TAP_MS = 700;

const { url, movesUrl = "", switchUrl = "" } = byId("stage").dataset;
const board = byId("board");
const celebration = /** @type {HTMLDialogElement?} */ (byId("celebration"));
/** @type {import("./position.js").Rules} */
const rules = JSON.parse(byId("rules").textContent ?? "");
const outbox = new Outbox({ url: movesUrl, truth: JSON.parse(board.dataset.truth ?? ""), sent: null, waiting: "" });
let position = new Position(rules, outbox.box.truth, "");
let celebratedAt = 0;

/** @param {string} action */
function act(action) {
  if (action === UNDO) undo();
  else if (position.phase === "playing") move(action);
}

/** @param {string} direction */
function move(direction) {
  const { peakTile } = position;
  const step = position.move(direction);
  screen.speakMove(position, direction, step);
  if (!step) return;
  record(direction, step);
  if (rules.goalTile && peakTile < rules.goalTile && position.peakTile >= rules.goalTile) return celebrate();
  if (step.state.moveCount > celebratedAt + CELEBRATION_MOVES) celebration?.close();
  if (position.phase !== "playing") sound.play("end");
  else sound.play(step.points ? "merge" : "slide", step.points && sound.pitchOf(step.points));
}

async function undo() {
  const possible = () => position.stack.length && position.truth.open;
  if (!possible()) return screen.speak("There is nothing to undo.");
  if (rules.askBeforeUndo && !position.assisted) {
    if (!(await ask("ask-undo")) || !possible()) return;
    if (document.querySelector("[name=stop_asking]:checked")) remember({ ask_before_undo: false });
  }
  position.undo();
  record(UNDO, null);
  screen.speak(`Undone. Score ${position.state.score}.`);
  sound.play("slide");
}

/** @param {string} action @param {import("./engine.js").Step?} step */
function record(action, step) {
  screen.draw(position, step);
  outbox.push(action);
  screen.drawOutbox(outbox);
}

function celebrate() {
  celebratedAt = position.state.moveCount;
  celebration?.show();
  sound.play("goal");
}

/** @param {object} values */
function remember(values) {
  htmx.ajax("POST", switchUrl, { source: byId("mute"), swap: "none", values }).catch(() => {});
}

/** A key or swipe takes the focus off any button, so that a stray Space or Enter presses nothing. @param {string} action */
function actOnBoard(action) {
  if (document.activeElement?.matches("a, button") && !celebration?.open) board.focus({ preventScroll: true });
  act(action);
}

/** For a form that ends the run and appears under a thumb that may still be tapping. @param {HTMLElement?} form */
function ignoreStrayTaps(form) {
  form?.setAttribute("inert", "");
  setTimeout(() => form?.removeAttribute("inert"), STRAY_TAP_MS);
}

/** On coming back to this tab: take up what closed tabs left, and what other devices played. */
async function catchUp() {
  await findCrashed();
  outbox.adopt();
  if (position.truth.open) outbox.refresh();
}

outbox.addEventListener("change", () => {
  const wasOpen = position.truth.open;
  position = new Position(rules, outbox.box.truth, outbox.pending);
  screen.draw(position);
  screen.drawOutbox(outbox, true);
  if (wasOpen && !position.truth.open) {
    history.replaceState(null, "", url);
    byId("result-heading")?.focus({ preventScroll: true });
  }
});
outbox.adopt();
findCrashed().then(() => outbox.adopt());

onKeys(() => position.truth.open, actOnBoard);
onSwipes(board, actOnBoard);
for (const button of /** @type {HTMLButtonElement[]} */ (all("button[form=moves]"))) {
  button.addEventListener("click", (event) => {
    event.preventDefault();
    act(button.value);
    if (!event.detail) return;
    button.blur();
    if (position.phase === "locked") ignoreStrayTaps(byId("finish"));
  });
}
celebration?.addEventListener("submit", () => ignoreStrayTaps(byId("new-game")));
addEventListener("keydown", (event) => event.key === "Escape" && celebration?.close());
// A tab in the background must not take the moves of one that is only reloading.
addEventListener("storage", () => document.hidden || outbox.adopt());
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
byId("notices").addEventListener("htmx:oobBeforeSwap", () => sound.play("trophy"));
byId("mute").addEventListener("click", () => {
  const wasMuted = byId("mute").ariaPressed === "true";
  byId("mute").ariaPressed = `${!wasMuted}`;
  remember({ sound: wasMuted });
});
