/** What the player sees: the server's truth with the unconfirmed actions laid over it. */
import { isLocked, move } from "./engine.js";

/**
 * @typedef {[number[], number, number, number, number, number]} Packed
 * @typedef {{seed: number, revision: number, open: boolean, state: Packed, trail: [Packed, string],
 *   assisted: boolean, ranked: boolean, peakTile: number, bests: number[]}} Truth
 * @typedef {{moveLimit: number?, undoDepth: number, goalTile: number?, keptFromMove: number,
 *   practice: boolean, askBeforeUndo: boolean}} Rules
 */

export const UNDO = "Z";

/** @param {Packed} packed */
const unpack = ([cells, score, moveCount, merges, bestMove, mostPairs]) => {
  return { cells, score, moveCount, merges, bestMove, mostPairs };
};

export class Position {
  /** @param {Rules} rules @param {Truth} truth @param {string} actions */
  constructor(rules, truth, actions) {
    /** @type {Rules} */
    this.rules = rules;
    this.truth = truth;
    this.assisted = truth.assisted;
    this.peakTile = truth.peakTile;
    /** @type {import("./engine.js").State[]} */
    this.stack = [];
    this.state = unpack(truth.trail[0]);
    for (const direction of truth.trail[1]) this.move(direction);
    this.state = unpack(truth.state);
    /** Whether the server has yet to see the last move. */
    this.ahead = false;
    for (const action of actions) action === UNDO ? this.undo() : this.move(action);
  }

  /** @param {string} direction @returns {import("./engine.js").Step?} */
  move(direction) {
    const step = this.state.moveCount === this.rules.moveLimit ? null : move(this.state, this.truth.seed, direction);
    if (step) {
      if (this.stack.push(this.state) > this.rules.undoDepth) this.stack.shift();
      this.state = step.state;
      this.ahead = true;
      this.peakTile = Math.max(this.peakTile, ...step.state.cells);
    }
    return step;
  }

  undo() {
    this.state = this.stack.pop() ?? this.state;
    this.assisted = true;
  }

  /** "over" is an end that the server has yet to confirm. A run that it leaves open still needs Finish run. */
  get phase() {
    if (!this.truth.open) return "ended";
    if (this.state.moveCount !== this.rules.moveLimit && !isLocked(this.state.cells)) return "playing";
    return this.rules.undoDepth || !this.ahead ? "locked" : "over";
  }
}
