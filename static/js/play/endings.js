/** Shows how a run ended on the board's frame, and loads the celebrations and the verdict when first needed. */

import { isLocked } from "../engine/engine.js";
import { byId, ignoreLoadFailure, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/** The verdict's scripts load once the board is this full, so that they are there when it locks. */
const FEW_FREE_SQUARES = 2;
const stage = byId("stage");
/** @type {Promise<typeof import("./celebrations.js") | void> | undefined} */
let celebrations;
/** @type {Promise<typeof import("./verdict-view.js") | void> | undefined} */
let verdictView;
/** As last drawn. `toBeat` is the Bests while the run was open, before it could raise them. */
let last = { id: "", phase: "", toBeat: [Infinity, Infinity] };
let endedHere = false;

/** @type {typeof import("./celebrations.js").celebrate} */
export async function celebrate(name, figure) {
  celebrations ??= import("./celebrations.js").catch(ignoreLoadFailure);
  (await celebrations)?.celebrate(name, figure);
}

/** @param {import("../sync/journal.js").RunSnapshot} snapshot @param {import("../engine/position.js").Position} position */
export function draw({ id, open, status, counts, bests, moveLimit }, { state, phase, assisted }) {
  const same = id === last.id;
  const before = same ? last : { phase, toBeat: [Infinity, Infinity] };
  last = { id, phase, toBeat: open ? bests : before.toBeat };
  const toBeat = last.toBeat[Number(assisted)];
  const best = counts && status !== "discarded" && state.score > toBeat && (toBeat > 0 || phase === "ended");
  const limit = state.moveCount === moveLimit;
  const ending = limit ? "limit" : phase !== "playing" && isLocked(state.cells) ? "lock" : "";
  if (stage.dataset.ending !== ending) stage.dataset.ending = ending;
  stage.toggleAttribute("data-best", best);
  const usual = assisted ? gettext("Assisted best") : gettext("Best");
  const beaten = assisted ? gettext("Assisted Best!") : gettext("New Best!"); // The figure has room for two words.
  setText(byId("best-name"), best && phase === "ended" ? beaten : usual);
  drawVerdict(id, counts && state.cells.length === 16 ? state.cells : null, ending === "lock");

  if (same && phase === before.phase) return;
  endedHere = same && phase === "ended";
  if (!same || phase === "playing") return void celebrations?.then((loaded) => loaded?.cancelAll());
  if (ending && before.phase === "playing") celebrate(ending, state.moveCount);
  if (best && endedHere) celebrate("best", assisted ? gettext("New Assisted Best!") : gettext("New Best!"));
}

/** @param {string} id @param {number[]?} cells Null for a run that gets no verdict. @param {boolean} lost */
function drawVerdict(id, cells, lost) {
  if (cells && cells.filter((tile) => !tile).length <= FEW_FREE_SQUARES) {
    verdictView ??= import("./verdict-view.js").catch(ignoreLoadFailure);
  }
  verdictView?.then((view) => view?.draw(id, lost && !!cells));
}

// Only the server knows the streak, and tells it with the rest of the result.
byId("result").addEventListener("htmx:load", () => {
  const days = Number(byId("longer-streak")?.dataset.days);
  if (!days || !endedHere) return;
  endedHere = false;
  celebrate("streak", days);
});
