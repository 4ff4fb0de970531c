/** Guided games in the journal. */
import { baseOf } from "../engine/position.js";
import { positionOf } from "./journal.js";
import { bundleOf, draftRun, storeDraft } from "./offline-bundle.js";
import { setUpOf } from "./recovery.js";

/** @typedef {import("./journal.js").Journal} Journal */

/**
 * Begin a guided game from a ticket, and return its id; or nothing, if there is no ticket.
 * @param {Journal} journal @param {number} tile The top tile of its tidy start, or 0 for an ordinary opening.
 * @param {string} guideCorner
 */
export function startGuided(journal, tile, guideCorner) {
  const draft = draftRun(journal, "guided");
  if (!draft) return;
  const startCells = bundleOf(journal)?.tidyStarts[tile]?.[guideCorner];
  const position = startCells && { ...baseOf(startCells, draft.truth.seed), startCells };
  const truth = { ...draft.truth, ...position, guideCorner };
  return storeDraft(journal, { truth, start: { ...draft.start, ...setUpOf(truth) } });
}

/** The newest guided game in play, or else the newest. @param {Journal} journal */
export function latestGuided(journal) {
  const entries = journal.entries((run) => run.guideCorner).map(({ truth }) => journal.entry(truth.id));
  entries.sort((a, b) => b.truth.began - a.truth.began);
  return entries.find((entry) => positionOf(entry).phase !== "ended") ?? entries[0];
}
