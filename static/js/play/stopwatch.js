/** Measuring a run's playing time and splits, in milliseconds. It does not touch the DOM. */
import { revisionOf } from "../sync/journal.js";
import { bundleOf } from "../sync/offline-bundle.js";

/**
 * @typedef {import("../sync/journal.js").RunEntry} RunEntry
 * @typedef {import("../sync/journal.js").Times} Times
 */

const FIRST_SPLIT = 256;

/** The later of this device's times and the server's; nothing if the run is not timed. @param {RunEntry} entry @returns {Times | undefined} */
export function timesOf({ times: own, truth: { times: saved } }) {
  if (!own || !saved) return own ?? saved;
  const unsaved = own.splits.filter(([tile]) => saved.splits.every(([made]) => made < tile));
  return { total: Math.max(own.total, saved.total), splits: [...saved.splits, ...unsaved] };
}

/** The player's best time to a tile, counting runs that are not saved yet. @param {import("../sync/journal.js").Journal} journal @param {RunEntry} entry @param {number} tile */
export function timeToBeat(journal, { truth }, tile) {
  if (truth.startCells) return null;
  const runs = journal.entries((run) => run.counts && run.mode === truth.mode);
  const splits = runs.flatMap((entry) => timesOf(entry)?.splits ?? []).filter(([made]) => made === tile);
  const reported = [truth, bundleOf(journal)?.blanks[truth.mode]].map((run) => run?.bestSplits?.[tile] ?? Infinity);
  const best = Math.min(...reported, ...splits.map(([, time]) => time));
  return best === Infinity ? null : best;
}

/** One tab's count of a run's time. It follows the journal, so that tabs and devices never add theirs together. */
export class Stopwatch {
  #counted = 0;
  /** When it was last started, while it runs. @type {number?} */
  #since = null;
  /** The run as this tab last knew it. */
  #known = { id: "", revision: 0, total: 0, peakTile: 0 };

  /** @param {import("../sync/journal.js").Journal} journal @param {() => number} now */
  constructor(journal, now = () => performance.now()) {
    this.journal = journal;
    this.now = now;
  }

  get isRunning() {
    return this.#since !== null;
  }

  get total() {
    return this.#counted + (this.#since === null ? 0 : this.now() - this.#since);
  }

  /** Take over any time that was counted elsewhere, and run or stop. @param {RunEntry} entry @param {number} peakTile @param {boolean} running */
  follow(entry, peakTile, running) {
    const [id, revision, total] = [entry.truth.id, revisionOf(entry), timesOf(entry)?.total ?? 0];
    const isNews = id !== this.#known.id || revision !== this.#known.revision || total > this.#known.total;
    if (isNews) [this.#known, this.#counted, this.#since] = [{ id, revision, total, peakTile }, total, null];
    if (running === this.isRunning) return;
    [this.#counted, this.#since] = [this.total, running ? this.now() : null];
  }

  /** The times to store with an action, or with none. @param {RunEntry} entry As it was before. @param {number} peakTile After it. @returns {Times} */
  read(entry, peakTile, action = "") {
    const total = Math.round(this.total);
    const splits = [...(timesOf(entry)?.splits ?? [])];
    if (peakTile >= FIRST_SPLIT && peakTile > this.#known.peakTile)
      splits.push([peakTile, total, timeToBeat(this.journal, entry, peakTile)]);
    this.#known = { id: entry.truth.id, revision: revisionOf(entry) + action.length, total, peakTile };
    return { total, splits };
  }
}

/** Such as 4:07, or 1:04:07. @param {number} time */
export function wholeSeconds(time) {
  const [hours, minutes, seconds] = [time / 36e5, (time / 6e4) % 60, (time / 1000) % 60].map(Math.floor);
  const parts = hours ? [hours, minutes, seconds] : [minutes, seconds];
  return parts.map((part, index) => `${part}`.padStart(index ? 2 : 1, "0")).join(":");
}

/** With tenths, as games/templatetags/times.py writes it. @param {number} time */
export const duration = (time) => `${wholeSeconds(time)}.${Math.floor(time / 100) % 10}`;

/** @param {number} gap */
export const timeGap = (gap) => (gap < 0 ? "−" : "+") + duration(Math.abs(gap));
