import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { opening } from "../../static/js/engine/engine.js";
import { baseOf, Position } from "../../static/js/engine/position.js";
import { CLASSIC, played } from "./games.js";

const LAST_MOVE = [1024, 1024, 8, 16, 8, 16, 32, 64, 16, 32, 64, 128, 32, 64, 128, 256];

test("every recorded game comes to its result", () => {
  const games = JSON.parse(readFileSync(new URL("../data/games.json", import.meta.url)));
  assert.equal(games.length, 48);
  for (const { record, result } of games) {
    const base = baseOf(opening(record.seed, Math.sqrt(result.cells.length)).cells, record.seed);
    const { state } = new Position(CLASSIC, base, record.moves);
    assert.deepEqual(state.cells, result.cells);
    assert.deepEqual(state.score, result.score);
  }
});

test("Undo goes back at most fifty moves, and the same move brings the same tile", () => {
  const { moves } = played(60);
  const position = new Position(CLASSIC, played(0).truth, moves + "Z".repeat(55));
  assert.deepEqual(position.state.cells, played(10).truth.state[0]);
  assert.deepEqual(position.assisted, true);
  assert.deepEqual(position.move(moves[10]).state.cells, played(11).truth.state[0]);
});

test("a locked board waits for Finish run only where there is an Undo", () => {
  const phase = (undoDepth, finished) => new Position({ undoDepth }, baseOf(LAST_MOVE, 1), "L", finished).phase;
  assert.deepEqual(phase(50, false), "locked");
  assert.deepEqual(phase(50, true), "ended");
  assert.deepEqual(phase(0, false), "ended");
});

test("no move follows a mode's last", () => {
  const position = new Position({ moveLimit: 5, undoDepth: 0 }, played(0).truth, played(9).moves);
  assert.deepEqual(position.state.moveCount, 5);
  assert.deepEqual(position.phase, "ended");
});
