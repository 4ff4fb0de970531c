import assert from "node:assert/strict";
import { test } from "node:test";
import { HeldMove } from "../../static/js/play/held-move.js";

test("a second press after a pause goes on", () => {
  assert.equal(new HeldMove("U", 0).goesOn(1000, false), true);
});

test("quick presses never go on, however long they last", () => {
  const held = new HeldMove("U", 0);
  assert.deepEqual([300, 600, 900, 1200].map((now) => held.goesOn(now, false)), [false, false, false, false]);
});

test("a key that is held down does not go on, however late it begins to repeat", () => {
  assert.equal(new HeldMove("U", 0).goesOn(2000, true), false);
});
