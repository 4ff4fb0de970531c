/** A run that the server cannot continue, as after a restore from an older backup, is sent again whole as practice. */
import { opening } from "../engine/engine.js";
import { baseOf, Position } from "../engine/position.js";
import { pendingOf, revisionOf } from "./journal.js";

/**
 * @typedef {import("./journal.js").Journal} Journal
 * @typedef {import("./journal.js").Line} Line
 */

/**
 * Replace a line with one that starts from the run's opening, and say whether that was possible.
 * @param {Journal} journal @param {Line} line @param {string} logged The run's actions that the server still has.
 */
export function recover(journal, line, logged = "") {
  const { truth } = line;
  if (line.start?.ticket === "") return false; // It is such a line already.
  const past = truth.past ?? (truth.assisted ? "" : truth.trail[1]); // Release 1.1.0 kept only what Undo needs.
  const before = logged.slice(0, truth.revision - past.length) + past;
  const [cells, score] = truth.state;
  const base = baseOf(opening(truth.seed, Math.sqrt(cells.length)).cells, truth.seed);
  const { state } = new Position(truth, base, before);
  const leadsHere = before.length === truth.revision && `${state.cells}` === `${cells}` && state.score === score;
  if (!truth.mode || !leadsHere) return false;
  const practice = { ...truth, ...base, revision: 0, past: "", kind: "practice", counts: false, ranked: false };
  const start = { ticket: "", replaces: "", seen: 0 };
  const finish = line.finish || truth.status === "finished";
  const changes = { truth: { ...practice, status: "playing" }, actions: before + line.actions, done: 0, start, finish };
  const isPart = (/** @type {Line} */ other) => !pendingOf(other) && revisionOf(other) <= truth.revision;
  const confirmed = journal.lines(({ id }) => id === truth.id).filter(isPart);
  journal.add("line", { ...line, ...changes }, [line, ...confirmed]);
  return true;
}

/** Keep a line that cannot be recovered, without sending or showing it. @param {Journal} journal @param {Line} line */
export function setAside(journal, line) {
  const confirmed = journal.lines(({ id }) => id === line.truth.id).filter((other) => !pendingOf(other));
  journal.store.swap([line, ...confirmed], pendingOf(line) ? [{ ...line, type: "refused" }] : []);
}

/** Send again what was set aside, once the server has the moves before it. @param {Journal} journal @param {import("./journal.js").Truth[]} runs */
export function resume(journal, runs) {
  for (const line of journal.all("refused")) {
    const { id, revision, state } = line.truth;
    const isBack = runs.some((run) => run.id === id && run.revision === revision && `${run.state}` === `${state}`);
    if (isBack) journal.add("line", line, [line]);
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
  for (const line of theirs) if (line.type === "line" && pendingOf(line)) journal.add("line", line, [line]);
  journal.store.swap(theirs.filter(({ type }) => type !== "refused"));
}
