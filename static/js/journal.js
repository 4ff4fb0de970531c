/** One player's runs on this device, and what the server has yet to hear of them. It knows nothing of the page. */
import { Position } from "./position.js";

/**
 * @typedef {import("./store.js").Entry} Entry
 * @typedef {import("./position.js").Base & import("./position.js").Rules & {id: string, mode: string, kind: string,
 *   counts: boolean, title: string, puzzle: number?, began: number, goalTile: number?, revision: number,
 *   status: string, ranked: boolean, unranked: string, bests: number[]}} Truth
 * @typedef {{ticket: string, replaces: string, seen: number, declined?: number}} Start
 * @typedef {Entry & {truth: Truth, actions: string, done: number, finish: boolean, start: Start?, order: number}} Line
 *   A run as the server last told it, and what was played since. The server has the first `done` of those actions.
 * @typedef {{line: Line, revision: number, moves: string, finish: boolean, since: number}} Batch
 */

const RELEASED_OUTBOX = "twofold:outbox:";

/** @param {any} entry */
export function isSound({ type, truth, actions, done, values }) {
  if (type === "line") return truth.id && /^[UDLRZ]*$/.test(actions) && done >= 0 && new Position(truth, truth).phase;
  return type === "settings" || type === "change" ? Object.keys(values) : type;
}

/** How much is unsaved. A start or a finish counts only when no move does. @param {Line} line */
export const pendingOf = ({ actions, done, start, finish }) => actions.length - done || Number(!!start || finish);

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

  /** @param {Truth} truth @returns {Line} */
  lineOf(truth) {
    return /** @type {Line} */ ({ truth, actions: "", done: 0, finish: false, start: null, order: 0, at: 0, key: "" });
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
    const fresh = this.lineOf(truth);
    const idle = this.lines().filter((line) => !pendingOf(line));
    const same = idle.filter((line) => line.truth.id === truth.id);
    if (same.some((line) => line.at >= trusted(since) && progress(line) > progress(fresh))) return;
    this.add("line", fresh, same);
  }

  /** Forget the open run that this one has taken the place of. @param {Truth} truth */
  displace({ id, mode, puzzle, counts, open }) {
    if (!counts || !open) return;
    const rivals = this.lines((t) => t.id !== id && t.counts && t.open && t.mode === mode && t.puzzle === puzzle);
    this.store.swap(rivals.filter((line) => !pendingOf(line)));
  }

  /** The server has a batch. @param {Batch} batch @param {Truth} truth Of the run that took it, which may be another. */
  confirm(batch, truth) {
    const reached = batch.revision + batch.moves.length;
    for (const line of this.carriers(batch)) {
      const done = line.done + batch.moves.length;
      const actions = line.actions.slice(done);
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
    if (batch.line.start && !batch.line.finish) this.displace(truth);
    if (!pendingOf(batch.line)) this.remember(truth, batch.since);
  }

  /** The lines that a batch is the next stretch of. They may have grown since it was sent. @param {Batch} batch */
  carriers({ line: sent, revision, moves }) {
    const lines = this.lines(({ id, mode }) => id === sent.truth.id && mode === sent.truth.mode).filter(pendingOf);
    return lines.filter(
      ({ truth, done, actions }) => truth.revision + done === revision && actions.startsWith(moves, done),
    );
  }

  /** Take over what pages of release 1.0.0 left, each in an outbox of its own. */
  takeOutboxes() {
    for (const key of this.store.keys(RELEASED_OUTBOX)) {
      try {
        const box = JSON.parse(this.store.storage().getItem(key) ?? "");
        const truth = { ...box.truth, id: box.url.split("/").at(-3), moveLimit: null, undoDepth: 50 };
        const line = { ...this.lineOf(truth), type: "line", actions: (box.sent?.actions ?? "") + box.waiting };
        if (!isSound(line)) throw new TypeError();
        this.store.swap([/** @type {Entry} */ ({ key })], [{ ...line, owner: 0, order: box.savedAt }]);
      } catch {
        this.store.fail("damaged");
        this.store.swap([/** @type {Entry} */ ({ key })]);
      }
    }
  }
}
