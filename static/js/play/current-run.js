/** The run that the play page shows. It is reread from the journal before every action, as other tabs may change it. */
import { isOfflinePage, journal, opened, settings } from "../sync/device.js";
import { entryOf, positionOf, unsavedCount } from "../sync/journal.js";

/**
 * @typedef {import("../sync/journal.js").RunEntry} RunEntry
 * @typedef {import("../sync/journal.js").RunSnapshot} RunSnapshot
 */

export class CurrentRun {
  /** Set by the clock, once it is loaded. @type {((action: string) => RunEntry["times"]) | undefined} */
  readClock;

  /** The run at an address. @param {string} path @param {string} [served] Its snapshot, if the server drew the page. */
  static async at(path, served) {
    await opened;
    const [, section, name] = path.split("/");
    const snapshot = served ? JSON.parse(served) : undefined;
    if (snapshot && !journal.hasReplaced(snapshot)) {
      journal.saveSnapshot(snapshot);
      journal.removeReplacedBy(snapshot);
    }
    const ofMode = section === "play" ? journal.latest(name.toLowerCase(), snapshot?.puzzle) : undefined;
    const entry = snapshot && !ofMode?.start ? entryOf(snapshot) : (ofMode ?? journal.entry(name));
    if (entry) return new CurrentRun(entry, isOfflinePage && ofMode?.truth.open && !unsavedCount(ofMode) ? name : "");
    return reloadFromServer();
  }

  /** @param {RunEntry} entry @param {string} mode Set while the page follows whichever run is open in that mode. */
  constructor(entry, mode) {
    this.entry = entry;
    this.mode = mode;
    this.positionKey = "";
    this.position = positionOf(entry);
  }

  /** Bring `entry` and `position` up to date. */
  refresh() {
    const found = this.find();
    // An entry from release 1.0.0 has only its board, so the other fields come from the server's snapshot.
    this.entry = found.truth.mode ? found : { ...found, truth: { ...this.entry.truth, ...boardOf(found.truth) } };
    const { truth } = this.entry;
    const undoDepth = settings().hide_undo ? 0 : truth.undoDepth;
    const positionKey = `${found.key} ${undoDepth}`;
    if (positionKey !== this.positionKey) {
      this.position = positionOf(this.entry);
      if (truth.undoDepth && !undoDepth) this.position.hideUndo();
    }
    this.positionKey = positionKey;
    return this;
  }

  find() {
    const { id, mode, puzzle, counts } = this.entry.truth;
    const own = journal.entry(id);
    const latest = journal.latest(mode, puzzle);
    const becamePractice = counts && (own ? !own.truth.counts : this.entry.start);
    const outdated = this.mode && latest?.truth.open && (!own?.truth.open || latest.start);
    // By New game in another tab.
    const replaced = counts && this.entry.truth.open && latest?.truth.open && (!own || latest.start?.replaces === id);
    if (latest && (becamePractice || outdated || replaced)) return latest;
    if (this.mode && own && !own.truth.open && this.entry.truth.open) reloadFromServer();
    return own ?? this.entry;
  }

  /** @param {string} id */
  switchTo(id) {
    [this.entry, this.mode] = [journal.entry(id), ""];
  }

  /** Add to the journal an action that `position` has just played. @param {string} action */
  record(action, finish = false) {
    const { position } = this;
    const ends = finish || (position.phase !== "playing" && !position.rules.undoDepth);
    const actions = this.entry.actions + action;
    journal.extend(this.entry, { actions, finish: ends, times: this.readClock?.(action) ?? this.entry.times });
    this.switchTo(this.entry.truth.id);
    position.finished = ends;
    this.positionKey = this.entry.actions === actions ? `${this.entry.key} ${position.rules.undoDepth}` : "";
    document.dispatchEvent(new Event("played"));
  }

  /** Apply the player's choice of whether a new run ends another device's. @param {string} id @param {RunSnapshot} rival @param {boolean} replace */
  resolveRival(id, rival, replace) {
    const entry = journal.entry(id);
    if (!entry?.start || !unsavedCount(entry)) return;
    const start = { ...entry.start, ...(replace ? { replaces: rival.id, seen: rival.revision } : { declined: 1 }) };
    if (replace || entry.actions) journal.extend(entry, { start });
    else journal.store.swap([entry]);
  }
}

/** @param {RunSnapshot} snapshot */
const boardOf = ({ revision, state, trail, assisted, peakTile }) => ({ revision, state, trail, assisted, peakTile });

/** The journal has no open run for this URL, so reload it from the server. @returns {Promise<never>} */
async function reloadFromServer() {
  await (await import("../sync/service-worker.js")).updateWorkerIndex();
  location.reload();
  return new Promise(() => {});
}
