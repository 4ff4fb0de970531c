/** Fast access to any position of a record: every 256th state is cached, and the rest are replayed from there. */
import { move, opening } from "../engine/engine.js";

/** @typedef {{moves: string, seed?: number, start?: number[], tiles?: number[][]}} GameRecord */

const CACHE_EVERY = 256;
const SLICE_MS = 8;

export class ReplayPositions {
  /** @param {GameRecord} record @param {number} size */
  constructor({ moves, seed = 0, start, tiles = [] }, size) {
    this.seed = seed;
    this.moves = moves;
    this.tiles = tiles;
    const dealt = opening(seed, size);
    this.cache = [start ? { ...dealt, cells: start } : dealt];
  }

  /** The move after a state. @param {import("../engine/engine.js").State} state */
  step(state) {
    const direction = this.moves[state.moveCount];
    return direction ? move(state, this.seed, direction, this.tiles[state.moveCount]) : null;
  }

  /** @param {number} moveCount */
  at(moveCount) {
    let state = this.cache[Math.min(Math.floor(moveCount / CACHE_EVERY), this.cache.length - 1)];
    while (state.moveCount < moveCount) {
      const step = this.step(state);
      if (!step) break;
      state = step.state;
      if (state.moveCount === this.cache.length * CACHE_EVERY) this.cache.push(state);
    }
    return state;
  }

  /**
   * The same record as far as `moveCount`, and then other moves, whose tiles come from the seed.
   * @param {number} moveCount @param {string} moves
   */
  branch(moveCount, moves) {
    const size = Math.sqrt(this.cache[0].cells.length);
    const shared = { seed: this.seed, tiles: this.tiles.slice(0, moveCount) };
    const other = new ReplayPositions({ ...shared, moves: this.moves.slice(0, moveCount) + moves }, size);
    other.cache = this.cache.filter((state) => state.moveCount <= moveCount);
    return other;
  }

  /** Fill the cache in slices short enough not to block input. */
  async precompute() {
    let until = 0;
    for (let next = CACHE_EVERY; next <= this.moves.length; next += CACHE_EVERY) {
      if (performance.now() > until) {
        await new Promise((resolve) => setTimeout(resolve));
        until = performance.now() + SLICE_MS;
      }
      this.at(next);
    }
  }
}
