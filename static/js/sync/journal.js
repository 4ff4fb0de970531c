/** One player's runs on this device, and their unsaved actions. It does not touch the DOM. */
import { Position } from "../engine/position.js";

/**
 * @typedef {import("./store.js").Entry} Entry
 * @typedef {import("../engine/position.js").Base & import("../engine/position.js").Rules & {id: string, mode: string, kind: string,
 *   counts: boolean, title: string, puzzle: number?, began: number, goalTile: number?, revision: number,
 *   status: string, ranked: boolean, unranked: string, bests: number[], past?: string, startCells?: number[],
 *   guideCorner?: string, times?: Times, bestSplits?: Record<number, number>}} RunSnapshot
 *   A run as the server reported it. `past` is its latest actions, kept in case the server loses them.
 * @typedef {[tile: number, time: number, toBeat?: number | null]} Split
 * @typedef {{total: number, splits: Split[]}} Times A timed run's playing time, in milliseconds.
 * @typedef {{ticket: string, issuer?: string, replaces: string, seen: number, declined?: number, cells?: string,
 *   corner?: string}} Start With an empty ticket, a set position's `cells` or a guide's `corner`, the run is practice.
 * @typedef {Entry & {truth: RunSnapshot, actions: string, done: number, finish: boolean, start: Start?, order: number,
 *   times?: Times}} RunEntry
 *   A run's last snapshot, and the actions played since. The server has the first `done` of those actions.
 *   Browsers have stored these with the type "line" and the snapshot under `truth`, so those names must stay.
 * @typedef {{entry: RunEntry, revision: number, moves: string, finish: boolean, since: number}} Batch
 */

const LONGEST_PAST = 20_000;

/** @param {any} entry */
export function isValidEntry({ type, truth, actions, done, values }) {
  if (type === "line") return truth.id && /^[UDLRZ]*$/.test(actions) && done >= 0 && new Position(truth, truth).phase;
  return type === "settings" || type === "change" ? Object.keys(values) : type;
}

/** How much is unsaved. A start or a finish counts only when no move does. @param {RunEntry} entry */
export const unsavedCount = ({ actions, done, start, finish }) => actions.length - done || Number(!!start || finish);

/** Whether an entry holds play that the server does not have. @param {any} entry */
export const isUnsavedPlay = (entry) => entry.type === "refused" || (entry.type === "line" && unsavedCount(entry) > 0);

const NOTHING_UNSAVED = { actions: "", done: 0, finish: false, start: null, order: 0, at: 0, key: "" };

/** @param {RunSnapshot} snapshot */
export const entryOf = (snapshot) => /** @type {RunEntry} */ ({ ...NOTHING_UNSAVED, truth: snapshot });

/** The snapshot, with the longest known `past`. @param {RunSnapshot} snapshot @param {string[]} pasts @returns {RunSnapshot} */
function withPast(snapshot, pasts) {
  const [longest] = [snapshot.past ?? "", ...pasts].sort((a, b) => b.length - a.length);
  return { ...snapshot, past: longest.slice(-LONGEST_PAST) };
}

/** @param {RunEntry} entry */
export const revisionOf = ({ truth, actions }) => truth.revision + actions.length;

/** @param {RunEntry} entry */
export const positionOf = ({ truth, actions, finish }) => new Position(truth, truth, actions, finish);

/** @param {RunEntry} entry */
const progress = (entry) =>
  4 * revisionOf(entry) + (entry.finish || !entry.truth.open ? 2 : 0) + (unsavedCount(entry) ? 1 : 0);

/** The time, or 0 if it is in the future because the clock was set back. @param {number} time */
export const zeroIfFuture = (time) => (time > Date.now() ? 0 : time);

export class Journal {
  /** @param {import("./store.js").Store} store @param {number[]} owners The player's id, then their former ones. */
  constructor(store, owners) {
    this.store = store;
    this.owners = owners;
    this.loadedAt = Date.now();
  }

  /** The player's entries of a type, and those made before anyone was known. @param {string} type @returns {any[]} */
  all(type) {
    return this.store.entries().filter((e) => e.type === type && (!e.owner || this.owners.includes(e.owner)));
  }

  /** @param {string} type @param {object} fields @param {Entry[]} old Those that it replaces. */
  add(type, fields, old = []) {
    this.store.swap(old, [{ ...fields, type, owner: this.owners[0] ?? 0 }]);
  }

  /** @param {(run: RunSnapshot) => unknown} wanted @returns {RunEntry[]} */
  entries(wanted = () => true) {
    return this.all("line").filter(({ truth }) => wanted(truth));
  }

  /** In the order in which they must be sent. */
  pending() {
    return this.entries()
      .filter(unsavedCount)
      .sort((a, b) => a.order - b.order);
  }

  countUnsavedRuns() {
    return new Set(this.pending().map(({ truth }) => truth.id)).size;
  }

  /** The most advanced entry of a run. @param {string} id */
  entry(id) {
    return this.entries((run) => run.id === id).sort((a, b) => progress(b) - progress(a))[0];
  }

  /** A mode's latest recorded run, or a puzzle's. @param {string} mode @param {number?} puzzle @returns {RunEntry | undefined} */
  latest(mode, puzzle = null) {
    const entries = this.entries((run) => run.counts && run.mode === mode && run.puzzle === puzzle);
    const standing = (/** @type {RunEntry} */ { start, truth }) => (start ? 2 : Number(truth.open));
    const age = (/** @type {RunEntry} */ entry) => (entry.start ? entry.order : entry.truth.began);
    const last = entries.sort((a, b) => standing(b) - standing(a) || age(b) - age(a))[0];
    return last && this.entry(last.truth.id);
  }

  /** Record the player's new actions in an entry. @param {RunEntry} entry @param {Partial<RunEntry>} changes */
  extend(entry, changes) {
    const order = unsavedCount(entry) ? entry.order : Math.max(Date.now(), (this.pending().at(-1)?.order ?? 0) + 1);
    this.add("line", { ...entry, ...changes, order }, entry.key ? [entry] : []);
  }

  /**
   * Store a snapshot from the server, unless a newer one is already stored.
   * @param {RunSnapshot} snapshot @param {number} since When it was asked for: whatever was written before then is older.
   */
  saveSnapshot(snapshot, since = 0) {
    const same = this.entries(({ id }) => id === snapshot.id).filter((entry) => !unsavedCount(entry));
    // Revisions only rise. If the server's has fallen, this entry holds moves that the server has lost.
    if (same.some((entry) => entry.truth.revision > snapshot.revision)) return;
    if (same.some((entry) => entry.at >= zeroIfFuture(since) && progress(entry) > progress(entryOf(snapshot)))) return;
    const level = same.filter(({ truth }) => truth.revision === snapshot.revision);
    const pasts = level.map(({ truth }) => truth.past ?? "");
    // The time since the last move is known only here.
    this.add("line", { ...entryOf(withPast(snapshot, pasts)), times: level.at(-1)?.times }, same);
  }

  /** Whether the run that the page was drawn with has been replaced since it loaded. @param {RunSnapshot} snapshot */
  hasReplaced(snapshot) {
    return this.#savedRivalsOf(snapshot).some(({ at }) => zeroIfFuture(at) >= this.loadedAt);
  }

  /** Remove the open run that this one replaced. @param {RunSnapshot} snapshot */
  removeReplacedBy(snapshot) {
    this.store.swap(this.#savedRivalsOf(snapshot));
  }

  /** @param {RunSnapshot} snapshot */
  #savedRivalsOf({ id, mode, puzzle, counts, open }) {
    if (!counts || !open) return [];
    const rivals = this.entries((t) => t.id !== id && t.counts && t.open && t.mode === mode && t.puzzle === puzzle);
    return rivals.filter((entry) => !unsavedCount(entry));
  }

  /** Mark a batch as saved. @param {Batch} batch @param {RunSnapshot} snapshot The run that took it, which may be another. */
  confirm(batch, snapshot) {
    const reached = batch.revision + batch.moves.length;
    for (const entry of this.entriesOfBatch(batch)) {
      const done = entry.done + batch.moves.length;
      const actions = entry.actions.slice(done);
      const past = (entry.truth.past ?? "") + entry.actions.slice(0, done);
      const truth = withPast(snapshot, snapshot.revision === reached ? [past] : []);
      const finish = entry.finish && !batch.finish && (truth.open || !!actions);
      if (!actions && !finish) {
        this.saveSnapshot(truth, batch.since);
        this.store.swap([entry]);
      } else if (truth.revision === reached && truth.open) {
        this.store.swap([entry], [{ ...entry, truth, actions, done: 0, finish, start: null }]);
      } else {
        // The run was continued elsewhere, so the remaining actions still apply to the older board.
        const { id, kind, counts } = truth;
        const older = { ...entry.truth, id, kind, counts };
        this.store.swap([entry], [{ ...entry, truth: older, done, finish, start: null }]);
      }
    }
    if (batch.entry.start && !batch.entry.finish) this.removeReplacedBy(snapshot);
    if (!unsavedCount(batch.entry)) this.saveSnapshot(snapshot, batch.since);
  }

  /** The entries whose next unsaved actions are this batch. They may have grown since. @param {Batch} batch */
  entriesOfBatch({ entry: sent, revision, moves }) {
    const same = this.entries(({ id, mode }) => id === sent.truth.id && mode === sent.truth.mode);
    return same
      .filter(unsavedCount)
      .filter(({ truth, done, actions }) => truth.revision + done === revision && actions.startsWith(moves, done));
  }

  /** Remove a player's entries. @param {number[]} owners @param {boolean} unsavedToo Only if they have agreed to it. */
  forget(owners, unsavedToo) {
    /** @type {any[]} */
    const entries = this.store.entries();
    const runs = entries.filter(({ owner, truth }) => truth && owners.includes(owner)).map(({ truth }) => truth.id);
    // An outbox of release 1.0.0 does not name its owner.
    const isTheirs = (/** @type {any} */ { owner, truth }) =>
      owner ? owners.includes(owner) : !truth || runs.includes(truth.id);
    this.store.swap(entries.filter((entry) => isTheirs(entry) && (unsavedToo || !isUnsavedPlay(entry))));
  }
}
