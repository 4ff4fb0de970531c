/** What the player sees: the server's snapshot plus the unsaved actions. */
import { isLocked, move } from "./engine.js";

/**
 * @typedef {[number[], number, number, number, number, number]} Packed
 * @typedef {{seed: number, open: boolean, state: Packed, trail: [Packed, string], assisted: boolean,
 *   peakTile: number}} Base
 * @typedef {{moveLimit: number?, undoDepth: number}} Rules
 */

export const UNDO = "Z";

/** @param {Packed} packed */
const unpack = ([cells, score, moveCount, merges, bestMove, mostPairs]) => {
  return { cells, score, moveCount, merges, bestMove, mostPairs };
};

/** A board with no history. @param {number[]} cells @param {number} seed It picks the tiles to come. @returns {Base} */
export function baseOf(cells, seed, score = 0, moveCount = 0) {
  /** @type {Packed} */
  const state = [cells, score, moveCount, 0, 0, 0];
  return { seed, open: true, state, trail: [state, ""], assisted: false, peakTile: 0 };
}

export class Position {
  waitsForFinish = false;

  /** @param {Rules} rules @param {Base} base @param {string} actions @param {boolean} finished By the player. */
  constructor(rules, base, actions = "", finished = false) {
    /** @type {Rules} */
    this.rules = rules;
    this.seed = base.seed;
    this.finished = finished || !base.open;
    this.assisted = base.assisted;
    this.peakTile = base.peakTile;
    /** @type {import("./engine.js").State[]} */
    this.stack = [];
    this.state = unpack(base.trail[0]);
    for (const direction of base.trail[1]) this.move(direction);
    this.state = unpack(base.state);
    for (const action of actions) action === UNDO ? this.undo() : this.move(action);
  }

  /** @param {string} direction @returns {import("./engine.js").Step?} */
  move(direction) {
    const step = this.state.moveCount === this.rules.moveLimit ? null : move(this.state, this.seed, direction);
    if (step) {
      if (this.stack.push(this.state) > this.rules.undoDepth) this.stack.shift();
      this.state = step.state;
      this.peakTile = Math.max(this.peakTile, ...step.state.cells);
    }
    return step;
  }

  undo() {
    this.state = this.stack.pop() ?? this.state;
    this.assisted = true;
  }

  /** Disable Undo from now on. Earlier Undos stay, and an already locked board still needs Finish run. */
  hideUndo() {
    this.rules = { ...this.rules, undoDepth: 0 };
    [this.stack, this.waitsForFinish] = [[], true];
  }

  /** A locked run with Undo still needs Finish run. */
  get phase() {
    if (this.finished) return "ended";
    if (this.state.moveCount !== this.rules.moveLimit && !isLocked(this.state.cells)) return "playing";
    return this.rules.undoDepth || this.waitsForFinish ? "locked" : "ended";
  }
}
