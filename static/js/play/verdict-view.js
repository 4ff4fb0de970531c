/** Puts a lost game's verdict under the locked board, then in the result. It asks the server only if it must. */

import { move, opening } from "../engine/engine.js";
import { UNDO } from "../engine/position.js";
import { judge } from "../engine/verdict.js";
import { all, byId, ignoreLoadFailure, ignoreStrayTaps } from "../lib/dom.js";
import { loadStylesheets } from "../lib/stylesheets.js";
import { journal } from "../sync/device.js";
import { revisionOf, unsavedCount } from "../sync/journal.js";
import { runUrl } from "../sync/requests.js";
import { cardOf } from "./verdict-card.js";

/** @typedef {import("../sync/journal.js").RunEntry} RunEntry */

const [controls] = all(".controls");
const stage = byId("stage");
/** `key` names the run and its revision. The card that the server drew with the page is kept. */
let shown = { key: "", card: /** @type {Element?} */ (stage.querySelector(".verdict-card")), asked: false };

/** Null unless the device knows every action of the run. @param {RunEntry} entry */
function judgeHere({ truth, actions }) {
  const past = truth.past ?? "";
  if (past.length !== truth.revision) return null;
  const [states, moves] = [[opening(truth.seed, 4)], /** @type {string[]} */ ([])];
  for (const action of past + actions) {
    const step = action === UNDO ? null : move(states[moves.length], truth.seed, action);
    if (step) states[moves.push(action)] = step.state;
    else if (action === UNDO) moves.pop();
  }
  const boards = states.slice(0, moves.length + 1).map((state) => state.cells);
  return `${boards.at(-1)}` === byId("board").dataset.cells ? cardOf(judge(boards, moves.join(""))) : null;
}

/** @param {string} id */
async function askServer(id) {
  const waiting = Object.assign(shown, { asked: true });
  const response = await fetch(`${runUrl(id)}verdict/`).catch(ignoreLoadFailure);
  const html = response?.ok && (await response.text().catch(ignoreLoadFailure));
  waiting.asked = Boolean(response); // With no answer, ask again when something next changes.
  if (html) waiting.card = new DOMParser().parseFromString(html, "text/html").querySelector(".verdict-card");
  place();
}

function place() {
  const { card } = shown;
  if (!card) return;
  const figures = stage.querySelector(".outcome .facts");
  if (figures && figures.parentElement !== card.parentElement) figures.after(card);
  if (stage.dataset.phase !== "locked" || controls.contains(card)) return;
  controls.prepend(card);
  ignoreStrayTaps(controls); // The link and the buttons are now where the arrows were.
}

/** @param {string} id The run on the page. @param {boolean} lost */
export function draw(id, lost) {
  const entry = lost ? journal.entry(id) : undefined;
  const key = entry ? `${id} ${revisionOf(entry)}` : "none";
  if (key !== shown.key) {
    const served = !shown.key && entry && !entry.actions && shown.card;
    if (!served) shown.card?.remove();
    shown = { key, card: served || (entry ? judgeHere(entry) : null), asked: false };
  }
  if (entry && !shown.card && !shown.asked && !unsavedCount(entry)) askServer(id);
  place();
}

// The server's result replaces the provisional one, and comes without a verdict.
new MutationObserver(place).observe(byId("result"), { childList: true });
await loadStylesheets("verdict-styles");
