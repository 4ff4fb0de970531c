/** Runs and storage for the tests. */
import { move, opening } from "../../static/js/engine.js";
import { isSound, Journal } from "../../static/js/journal.js";
import { baseOf } from "../../static/js/position.js";
import { Store } from "../../static/js/store.js";

export const CLASSIC = { mode: "classic", counts: true, puzzle: null, moveLimit: null, undoDepth: 50, bests: [0, 0] };

/** `count` real moves, always the first of `order` that changes the board, and the server's truth after them. */
export function played(count, order = "DLRU", fields = {}) {
  let [state, moves] = [opening(7, 4), ""];
  while (moves.length < count) {
    const direction = [...order].find((way) => move(state, 7, way));
    [state, moves] = [move(state, 7, direction).state, moves + direction];
  }
  const base = baseOf(state.cells, 7, state.score, count);
  return { moves, truth: { ...CLASSIC, ...base, id: "run", revision: count, began: 0, ...fields } };
}

/** Web Storage, which Node has only behind a flag. */
export class Shelf {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

export const tabOn = (shelf, ...owners) => new Journal(new Store(() => shelf, isSound), owners.length ? owners : [1]);

export function press(journal, actions, id = "run") {
  const line = journal.line(id);
  journal.extend(line, { actions: line.actions + actions });
}
