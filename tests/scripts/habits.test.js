import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { move, opening } from "../../static/js/engine/engine.js";
import { keptMoves, slip, suggest } from "../../static/js/engine/habits.js";
import { judge } from "../../static/js/engine/verdict.js";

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

test("games get the known verdicts", () => {
  for (const { seed, moves, verdict } of JSON.parse(readFileSync(new URL("../data/verdicts.json", import.meta.url)))) {
    const states = [opening(seed, 4)];
    for (const way of moves) states.push(move(states.at(-1), seed, way).state);
    const { finding, lesson, figure, example } = verdict;
    const boards = states.map((state) => state.cells);
    assert.deepEqual(judge(boards, moves), { finding, lesson, figure, example });
  }
});
