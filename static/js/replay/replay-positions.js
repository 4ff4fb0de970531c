/** Any position of a record, quickly: a state is kept every so often, and the rest are played from there. */
import { move, opening } from "../engine/engine.js";

const SPAN = 256;
const SLICE_MS = 8;

export class Tape {
  /** @param {{seed: number, moves: string}} record @param {number} size */
  constructor({ seed, moves }, size) {
    this.seed = seed;
    this.moves = moves;
    this.kept = [opening(seed, size)];
  }

  /** The move after a state. @param {import("../engine/engine.js").State} state */
  step(state) {
    return state.moveCount < this.moves.length ? move(state, this.seed, this.moves[state.moveCount]) : null;
  }

  /** @param {number} moveCount */
  at(moveCount) {
    let state = this.kept[Math.min(Math.floor(moveCount / SPAN), this.kept.length - 1)];
    while (state.moveCount < moveCount) {
      const step = this.step(state);
      if (!step) break;
      state = step.state;
      if (state.moveCount === this.kept.length * SPAN) this.kept.push(state);
    }
    return state;
  }

  /** The same record as far as `moveCount`, and then other moves. @param {number} moveCount @param {string} moves */
  branch(moveCount, moves) {
    const size = Math.sqrt(this.kept[0].cells.length);
    const other = new Tape({ seed: this.seed, moves: this.moves.slice(0, moveCount) + moves }, size);
    other.kept = this.kept.filter((state) => state.moveCount <= moveCount);
    return other;
  }

  /** Work through the record in slices too short to be felt. */
  async wind() {
    let until = 0;
    for (let next = SPAN; next <= this.moves.length; next += SPAN) {
      if (performance.now() > until) {
        await new Promise((resolve) => setTimeout(resolve));
        until = performance.now() + SLICE_MS;
      }
      this.at(next);
    }
  }
}
