/** One player's runs on this device, and what the server has yet to hear of them. It knows nothing of the page. */
import { Position } from "../engine/position.js";

/**
 * @typedef {import("./store.js").Entry} Entry
 * @typedef {import("../engine/position.js").Base & import("../engine/position.js").Rules & {id: string, mode: string, kind: string,
 *   counts: boolean, title: string, puzzle: number?, began: number, goalTile: number?, revision: number,
 *   status: string, ranked: boolean, unranked: string, bests: number[], past?: string}} Truth
 *   `past` is the latest of the actions that led to this revision, in case the server loses them.
 * @typedef {{ticket: string, issuer?: string, replaces: string, seen: number, declined?: number}} Start
 *   With an empty ticket, the run is kept as practice.
 * @typedef {Entry & {truth: Truth, actions: string, done: number, finish: boolean, start: Start?, order: number}} Line
 *   A run as the server last told it, and what was played since. The server has the first `done` of those actions.
 * @typedef {{line: Line, revision: number, moves: string, finish: boolean, since: number}} Batch
 */

const LONGEST_PAST = 20_000;

/** @param {any} entry */
export function isSound({ type, truth, actions, done, values }) {
  if (type === "line") return truth.id && /^[UDLRZ]*$/.test(actions) && done >= 0 && new Position(truth, truth).phase;
  return type === "settings" || type === "change" ? Object.keys(values) : type;
}

/** How much is unsaved. A start or a finish counts only when no move does. @param {Line} line */
export const pendingOf = ({ actions, done, start, finish }) => actions.length - done || Number(!!start || finish);

/** Whether an entry holds play that the server does not have. @param {any} entry */
export const isUnsavedPlay = (entry) => entry.type === "refused" || (entry.type === "line" && pendingOf(entry) > 0);

/** A run with nothing unsaved. @param {Truth} truth */
export const lineOf = (truth) =>
  /** @type {Line} */ ({ truth, actions: "", done: 0, finish: false, start: null, order: 0, at: 0, key: "" });

/** The truth with the longest past that is known. @param {Truth} truth @param {string[]} pasts @returns {Truth} */
function withPast(truth, pasts) {
  const [longest] = [truth.past ?? "", ...pasts].sort((a, b) => b.length - a.length);
  return { ...truth, past: longest.slice(-LONGEST_PAST) };
}

/** @param {Line} line */
export const revisionOf = ({ truth, actions }) => truth.revision + actions.length;

/** @param {Line} line */
export const positionOf = ({ truth, actions, finish }) => new Position(truth, truth, actions, finish);

/** @param {Line} line */
const progress = (line) => 4 * revisionOf(line) + (line.finish || !line.truth.open ? 2 : 0) + (pendingOf(line) ? 1 : 0);

/** A time still to come means that the clock was set back, so nothing is known to be older. @param {number} time */
export const trusted = (time) => (time > Date.now() ? 0 : time);

export class Journal {
  /** @param {import("./store.js").Store} store @param {number[]} owners The player's id, then their former ones. */
  constructor(store, owners) {
    this.store = store;
    this.owners = owners;
  }

  /** The player's entries of a type, and those made before anyone was known. @param {string} type @returns {any[]} */
  all(type) {
    return this.store.entries().filter((e) => e.type === type && (!e.owner || this.owners.includes(e.owner)));
  }

  /** @param {string} type @param {object} fields @param {Entry[]} old Those that it replaces. */
  add(type, fields, old = []) {
    this.store.swap(old, [{ ...fields, type, owner: this.owners[0] ?? 0 }]);
  }

  /** @param {(truth: Truth) => unknown} wanted @returns {Line[]} */
  lines(wanted = () => true) {
    return this.all("line").filter(({ truth }) => wanted(truth));
  }

  /** In the order in which they must be sent. */
  pending() {
    return this.lines()
      .filter(pendingOf)
      .sort((a, b) => a.order - b.order);
  }

  /** The furthest that is known of a run. @param {string} id */
  line(id) {
    return this.lines((truth) => truth.id === id).sort((a, b) => progress(b) - progress(a))[0];
  }

  /** A mode's latest recorded run, or a puzzle's. @param {string} mode @param {number?} puzzle @returns {Line | undefined} */
  latest(mode, puzzle = null) {
    const lines = this.lines((truth) => truth.counts && truth.mode === mode && truth.puzzle === puzzle);
    const standing = (/** @type {Line} */ { start, truth }) => (start ? 2 : Number(truth.open));
    const age = (/** @type {Line} */ line) => (line.start ? line.order : line.truth.began);
    const last = lines.sort((a, b) => standing(b) - standing(a) || age(b) - age(a))[0];
    return last && this.line(last.truth.id);
  }

  /** Add to a line what the player has done. @param {Line} line @param {Partial<Line>} changes */
  extend(line, changes) {
    const order = pendingOf(line) ? line.order : Math.max(Date.now(), (this.pending().at(-1)?.order ?? 0) + 1);
    this.add("line", { ...line, ...changes, order }, line.key ? [line] : []);
  }

  /**
   * Keep the server's word on a run, unless a later word is here already.
   * @param {Truth} truth @param {number} since When it was asked for: whatever was written before then is older.
   */
  remember(truth, since = 0) {
    const same = this.lines(({ id }) => id === truth.id).filter((line) => !pendingOf(line));
    // Revisions only rise. If the server's has fallen, this line has moves that it has lost.
    if (same.some((line) => line.truth.revision > truth.revision)) return;
    if (same.some((line) => line.at >= trusted(since) && progress(line) > progress(lineOf(truth)))) return;
    const pasts = same.flatMap(({ truth: known }) => (known.revision === truth.revision && known.past) || []);
    this.add("line", lineOf(withPast(truth, pasts)), same);
  }

  /** Forget the open run that this one has taken the place of. @param {Truth} truth */
  displace({ id, mode, puzzle, counts, open }) {
    if (!counts || !open) return;
    const rivals = this.lines((t) => t.id !== id && t.counts && t.open && t.mode === mode && t.puzzle === puzzle);
    this.store.swap(rivals.filter((line) => !pendingOf(line)));
  }

  /** The server has a batch. @param {Batch} batch @param {Truth} told Of the run that took it, which may be another. */
  confirm(batch, told) {
    const reached = batch.revision + batch.moves.length;
    for (const line of this.carriers(batch)) {
      const done = line.done + batch.moves.length;
      const actions = line.actions.slice(done);
      const past = (line.truth.past ?? "") + line.actions.slice(0, done);
      const truth = withPast(told, told.revision === reached ? [past] : []);
      const finish = line.finish && !batch.finish && (truth.open || !!actions);
      if (!actions && !finish) {
        this.remember(truth, batch.since);
        this.store.swap([line]);
      } else if (truth.revision === reached && truth.open) {
        this.store.swap([line], [{ ...line, truth, actions, done: 0, finish, start: null }]);
      } else {
        // The run has gone on elsewhere, so the rest still rests on the older board.
        const { id, kind, counts } = truth;
        this.store.swap([line], [{ ...line, truth: { ...line.truth, id, kind, counts }, done, finish, start: null }]);
      }
    }
    if (batch.line.start && !batch.line.finish) this.displace(told);
    if (!pendingOf(batch.line)) this.remember(told, batch.since);
  }

  /** The lines that a batch is the next stretch of. They may have grown since it was sent. @param {Batch} batch */
  carriers({ line: sent, revision, moves }) {
    const lines = this.lines(({ id, mode }) => id === sent.truth.id && mode === sent.truth.mode).filter(pendingOf);
    return lines.filter(
      ({ truth, done, actions }) => truth.revision + done === revision && actions.startsWith(moves, done),
    );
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
