/** A drill: a move is played and judged at once, and then the board goes back to the position. */

import { DIRECTIONS, Game } from "../board/game.js";
import { baseOf, Position } from "../engine/position.js";
import { all, byId, setText, setVisible } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

const RESET_MS = 700;

class Drill extends Game {
  /** A game only tells a screen reader that a direction changes nothing. Here it needs an answer. @param {string} action */
  act(action) {
    if (!(action in DIRECTIONS) || open.includes(action)) super.act(action);
    else if (present().phase === "playing")
      askAgain(gettext("%(direction)s changes nothing.", { direction: DIRECTIONS[action] }));
  }
}

const { cells = "", ladder, open = "", sound = "", prompt = "" } = byId("drill").dataset;
const question = () => /** @type {HTMLFormElement?} */ (byId("answering"));
let position = start();
/** Runs while the board shows what an answered move did. */
let resetTimer = 0;
const game = new Drill(all("#drill .board")[0], { position: present, send, ladder });

function start() {
  return new Position({ moveLimit: null, undoDepth: 0 }, baseOf(cells.split(",").map(Number), 0), "", !question());
}

function resetBoard() {
  clearTimeout(resetTimer);
  [resetTimer, position] = [0, start()];
  game.show(position);
}

/** A new move resets the board at once, without waiting for the timer. */
function present() {
  if (resetTimer) resetBoard();
  return position;
}

/** Replace the feedback on the last attempt. @param {string} words */
function askAgain(words) {
  setText(byId("verdict"), words);
  for (const graded of all("#verdict, #arrows [data-way]")) graded.dataset.grade = "";
  byId("figure")?.remove();
  setVisible(byId("goal"), true);
}

/** @param {string} direction */
function send(direction) {
  position.finished = true;
  const grade = sound.includes(direction) ? "best" : "mistake";
  for (const arrow of all("#arrows [data-way]")) arrow.dataset.grade = arrow.dataset.way === direction ? grade : "";
  question()?.requestSubmit(byId(`try-${direction}`));
}

byId("drill").addEventListener(
  "click",
  (event) => {
    const button = /** @type {HTMLButtonElement?} */ (/** @type {Element} */ (event.target).closest(".pad button"));
    if (!button) return;
    event.preventDefault();
    game.act(button.value);
  },
  { capture: true },
);
// htmx sends the value of the button that was last clicked, which a key or a swipe is not.
byId("drill").addEventListener("htmx:configRequest", (/** @type {any} */ { detail }) => {
  detail.formData.set("move", detail.triggeringEvent.submitter.value);
});
byId("drill").addEventListener("htmx:afterRequest", (/** @type {any} */ { detail }) => {
  if (!detail.successful) askAgain(prompt);
  byId("next-drill")?.focus({ preventScroll: true });
  clearTimeout(resetTimer);
  resetTimer = setTimeout(resetBoard, RESET_MS);
});
resetBoard();
