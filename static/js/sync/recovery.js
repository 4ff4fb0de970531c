/** A run that the server cannot continue, as after a restore from an older backup, is sent again whole as practice. */
import { opening } from "../engine/engine.js";
import { baseOf, Position } from "../engine/position.js";
import { revisionOf, unsavedCount } from "./journal.js";

/**
 * @typedef {import("./journal.js").Journal} Journal
 * @typedef {import("./journal.js").RunEntry} RunEntry
 */

/** What a start must say of a set position and a guide. @param {import("./journal.js").RunSnapshot} snapshot */
export const setUpOf = ({ startCells = [], guideCorner = "" }) => ({ cells: startCells.join(), corner: guideCorner });

/**
 * Replace an entry with one that starts from the run's opening. Returns whether that was possible.
 * @param {Journal} journal @param {RunEntry} entry @param {string} logged The run's actions that the server still has.
 */
export function recover(journal, entry, logged = "") {
  const { truth } = entry;
  if (entry.start?.ticket === "") return false; // It has been recovered already.
  const past = truth.past ?? (truth.assisted ? "" : truth.trail[1]); // Release 1.1.0 kept only what Undo needs.
  const before = logged.slice(0, truth.revision - past.length) + past;
  const [cells, score] = truth.state;
  const base = baseOf(truth.startCells ?? opening(truth.seed, Math.sqrt(cells.length)).cells, truth.seed);
  const { state } = new Position(truth, base, before);
  const leadsHere = before.length === truth.revision && `${state.cells}` === `${cells}` && state.score === score;
  if (!truth.mode || !leadsHere) return false;
  const practice = { ...truth, ...base, revision: 0, past: "", kind: "practice", counts: false, ranked: false };
  const start = { ticket: "", replaces: "", seen: 0, ...setUpOf(truth) };
  const finish = entry.finish || truth.status === "finished";
  const changes = {
    truth: { ...practice, status: "playing" },
    actions: before + entry.actions,
    done: 0,
    start,
    finish,
  };
  const isPart = (/** @type {RunEntry} */ other) => !unsavedCount(other) && revisionOf(other) <= truth.revision;
  const confirmed = journal.entries(({ id }) => id === truth.id).filter(isPart);
  journal.add("line", { ...entry, ...changes }, [entry, ...confirmed]);
  return true;
}

/** Keep an entry that cannot be recovered, without sending or showing it. @param {Journal} journal @param {RunEntry} entry */
export function keepAsRefused(journal, entry) {
  const confirmed = journal.entries(({ id }) => id === entry.truth.id).filter((other) => !unsavedCount(other));
  journal.store.swap([entry, ...confirmed], unsavedCount(entry) ? [{ ...entry, type: "refused" }] : []);
}

/** Requeue refused entries once the server has their earlier moves. @param {Journal} journal @param {import("./journal.js").RunSnapshot[]} runs */
export function requeueRefused(journal, runs) {
  for (const entry of journal.all("refused")) {
    const { id, revision, state } = entry.truth;
    const isBack = runs.some((run) => run.id === id && run.revision === revision && `${run.state}` === `${state}`);
    if (isBack) journal.add("line", entry, [entry]);
  }
}

/**
 * A guest who has lost their session can never sign in again, so their unsaved runs go to whoever plays here next.
 * @param {Journal} journal
 */
export function adoptLostGuests(journal) {
  /** @type {any[]} */
  const others = journal.store.entries().filter(({ owner }) => owner && !journal.owners.includes(owner));
  const guests = others
    .filter(({ type, standing }) => type === "kit" && standing === "guest")
    .map(({ owner }) => owner);
  const theirs = others.filter(({ owner }) => guests.includes(owner));
  for (const entry of theirs) if (entry.type === "line" && unsavedCount(entry)) journal.add("line", entry, [entry]);
  journal.store.swap(theirs.filter(({ type }) => type !== "refused"));
}
