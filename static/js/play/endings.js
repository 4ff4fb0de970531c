/** Notices how a run ends. The frame shows it at once; the moments are loaded only when there is one to mark. */

import { isLocked } from "../engine/engine.js";
import { byId, doWithout, write } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

const stage = byId("stage");
/** @type {Promise<typeof import("./celebrations.js") | void> | undefined} */
let moments;
/** As last drawn. `toBeat` is the Bests while the run was open, before it could raise them. */
let last = { id: "", phase: "", toBeat: [Infinity, Infinity] };
let endedHere = false;

/** @type {typeof import("./celebrations.js").mark} */
export async function mark(name, figure) {
  moments ??= import("./celebrations.js").catch(doWithout);
  (await moments)?.mark(name, figure);
}

/** @param {import("../sync/journal.js").Truth} truth @param {import("../engine/position.js").Position} position */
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
  write(byId("best-name"), best && phase === "ended" ? beaten : usual);

  if (same && phase === before.phase) return;
  endedHere = same && phase === "ended";
  if (!same || phase === "playing") return void moments?.then((loaded) => loaded?.drop());
  if (ending && before.phase === "playing") mark(ending, state.moveCount);
  if (best && endedHere) mark("best", assisted ? gettext("New Assisted Best!") : gettext("New Best!"));
}

// Only the server knows the streak, and tells it with the rest of the result.
byId("result").addEventListener("htmx:load", () => {
  const days = Number(byId("longer-streak")?.dataset.days);
  if (!days || !endedHere) return;
  endedHere = false;
  mark("streak", days);
});
