import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { keptMoves, slip, suggest } from "../../static/js/engine/habits.js";

const VECTORS = JSON.parse(readFileSync(new URL("../data/habits.json", import.meta.url)));

test("the habits keep the known moves", () => {
  for (const { cells, corner, lessons, kept } of VECTORS) assert.equal(keptMoves(cells, corner, lessons), kept);
});

test("the habits make the known suggestions", () => {
  for (const row of VECTORS) assert.deepEqual(suggest(row.cells, row.corner, row.lessons), row.suggest);
});

test("the habits find the known slips", () => {
  for (const { cells, corner, lessons, slips } of VECTORS) {
    for (const way of "UDLR") assert.deepEqual(slip(cells, way, corner, lessons), slips[way] ?? null);
  }
});
