/** Which run the play page shows. It is read from the journal before every action, so no tab is ever behind. */
import { isShell, journal, opened, settings } from "../sync/device.js";
import { lineOf, pendingOf, positionOf, revisionOf } from "../sync/journal.js";

/**
 * @typedef {import("../sync/journal.js").Line} Line
 * @typedef {import("../sync/journal.js").Truth} Truth
 */

export class Table {
  /** The run at an address. @param {string} path @param {string} [served] Its truth, if the server drew the page. */
  static async at(path, served) {
    await opened;
    const [, section, name] = path.split("/");
    const truth = served ? JSON.parse(served) : undefined;
    if (truth) {
      journal.remember(truth);
      journal.displace(truth);
    }
    const ofMode = section === "play" ? journal.latest(name.toLowerCase(), truth?.puzzle) : undefined;
    const line = truth && !ofMode?.start ? lineOf(truth) : (ofMode ?? journal.line(name));
    if (line) return new Table(line, isShell && ofMode?.truth.open && !pendingOf(ofMode) ? name : "");
    return leave();
  }

  /** @param {Line} line @param {string} mode Set while the page stands for whichever run that mode has open. */
  constructor(line, mode) {
    this.line = line;
    this.mode = mode;
    this.stamp = "";
    this.position = positionOf(line);
  }

  /** Bring `line` and `position` up to date. */
  look() {
    const found = this.find();
    // A line from release 1.0.0 knows only its board, and takes the rest from the run as the server told it.
    this.line = found.truth.mode ? found : { ...found, truth: { ...this.line.truth, ...boardOf(found.truth) } };
    const { truth } = this.line;
    const undoDepth = settings().hide_undo ? 0 : truth.undoDepth;
    const stamp = `${found.key} ${undoDepth}`;
    if (stamp !== this.stamp) {
      this.position = positionOf(this.line);
      if (truth.undoDepth && !undoDepth) this.position.hideUndo();
    }
    this.stamp = stamp;
    return this;
  }

  find() {
    const { id, mode, puzzle, counts } = this.line.truth;
    const own = journal.line(id);
    const latest = journal.latest(mode, puzzle);
    const gaveWay = counts && (own ? !own.truth.counts : this.line.start);
    const outdated = this.mode && latest?.truth.open && (!own?.truth.open || latest.start);
    // By New game in another tab.
    const replaced = counts && this.line.truth.open && latest?.truth.open && (!own || latest.start?.replaces === id);
    if (latest && (gaveWay || outdated || replaced)) return latest;
    if (this.mode && own && !own.truth.open && this.line.truth.open) leave();
    return own ?? this.line;
  }

  /** @param {string} id */
  turnTo(id) {
    [this.line, this.mode] = [journal.line(id), ""];
  }

  /** Add to the journal an action that `position` has just played. @param {string} action */
  record(action, finish = false) {
    const { position } = this;
    const ends = finish || (position.phase !== "playing" && !position.rules.undoDepth);
    const actions = this.line.actions + action;
    journal.extend(this.line, { actions, finish: ends });
    this.turnTo(this.line.truth.id);
    position.finished = ends;
    this.stamp = this.line.actions === actions ? `${this.line.key} ${position.rules.undoDepth}` : "";
    document.dispatchEvent(new Event("played"));
  }

  /** The player has said whether a new run ends one that they had not seen. @param {string} id @param {Truth} rival @param {boolean} replace */
  settle(id, rival, replace) {
    const line = journal.line(id);
    if (!line?.start || !pendingOf(line)) return;
    const seen = revisionOf(lineOf(rival));
    const start = { ...line.start, ...(replace ? { replaces: rival.id, seen } : { declined: 1 }) };
    if (replace || line.actions) journal.extend(line, { start });
    else journal.store.swap([line]);
  }
}

/** @param {Truth} truth */
const boardOf = ({ revision, state, trail, assisted, peakTile }) => ({ revision, state, trail, assisted, peakTile });

/** The device has no open run for this address after all, so the server must say what is there. @returns {Promise<never>} */
async function leave() {
  await (await import("../sync/service-worker.js")).tellWorker();
  location.reload();
  return new Promise(() => {});
}
