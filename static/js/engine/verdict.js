/** The JavaScript version of coach/habits/verdict.py, which gives the reasons. The same vectors test both. */

import { isLocked } from "./engine.js";
import { HABITS, HOME_SQUARE } from "./habits.js";
import { PlayedGame } from "./lapses.js";

/**
 * @typedef {import("./habits.js").HabitName} HabitName
 * @typedef {import("./lapses.js").Lapse} Lapse
 * @typedef {Exclude<HabitName, "directions"> | "last move"} Fault
 * @typedef {{move: number, cells: number[], good: number[], bad: number[]}} Example
 * @typedef {{finding: Fault | "kept" | "short" | "expert", lesson: number?, figure: number, example: Example?}} Verdict
 */

const FEWEST_MOVES = 40;
const MOST_MOVES = 2000;
const EXPERT_TILE = 4096;
const MOST_MISSED_PAIRS = 0.09;

/** @param {number[][]} boards All of a 4×4 game's, from the first. @param {string} moves @returns {Verdict} */
export function judge(boards, moves) {
  const noLesson = { lesson: null, figure: 0, example: null };
  if (Math.max(...boards[moves.length]) >= EXPERT_TILE) return { finding: "expert", ...noLesson };
  if (moves.length < FEWEST_MOVES) return { finding: "short", ...noLesson };
  const game = new PlayedGame(boards.slice(0, MOST_MOVES + 1), moves.slice(0, MOST_MOVES));
  const finding = find(game);
  if (!finding) return { finding: "kept", ...noLesson };
  const habit = finding === "last move" ? "danger" : finding;
  const example = exampleOf(game, habit, lapseOf(game, finding));
  return { finding, lesson: HABITS[habit].lesson, figure: figureOf(game, finding), example };
}

/** @param {PlayedGame} game @returns {Fault?} */
function find(game) {
  const last = game.boards[game.moves.length];
  const [top, lost] = [Math.max(...last), isLocked(last)];
  if (game.missed("corner") > 0.25 && (game.missed("directions") > 0.1 || passesUpTheCorner(game))) return "corner";
  if (game.missed("room") > 0.08 && lost && top < 512) return "room";
  if (game.missed("pairs") > MOST_MISSED_PAIRS && top < 2048) return "pairs";
  if (game.missed("chain") > 0.015 || game.lapses.zigzag.length > Math.max(1, 0.25 * game.orderChoices)) {
    return game.lapses.chain.length > 1 ? "chain" : "zigzag";
  }
  if (game.lapses.danger.length) return "danger";
  if (game.missed("pairs") > MOST_MISSED_PAIRS) return "pairs";
  return lost && dangerChoices(game) < 5 ? "last move" : null;
}

/** @param {PlayedGame} game */
const passesUpTheCorner = ({ cornerChoices }) =>
  cornerChoices.filter((taken) => !taken).length > Math.max(3, 0.35 * cornerChoices.length);

/** @param {PlayedGame} game */
const dangerChoices = (game) =>
  game.choices.filter(({ moves }) => new Set(moves.map(HABITS.danger.mark)).size > 1).length;

/** @param {PlayedGame} game @param {Fault} finding */
function figureOf(game, finding) {
  if (finding === "last move") return -10 * HABITS.danger.mark(game.choices[game.moves.length - 1].played);
  if (finding === "chain" || finding === "danger") return game.lapses[finding].length;
  return Math.floor((finding === "corner" ? 1 - game.missed(finding) : game.missed(finding)) * 100 + 0.5);
}

/** @param {PlayedGame} game @param {Fault} finding @returns {Lapse} */
function lapseOf(game, finding) {
  if (finding === "last move") return { move: game.moves.length - 1, loss: 0 };
  const lapses = game.lapses[finding];
  if (finding === "corner") return lapses[Math.floor((lapses.length * 3) / 4)];
  return lapses.reduce((worst, lapse) => (lapse.loss >= worst.loss ? lapse : worst));
}

/** @param {PlayedGame} game @param {HabitName} habit @param {Lapse} lapse @returns {Example} */
function exampleOf({ boards, choices, squares }, habit, { move, better }) {
  const [cells, good, bad] = lit(habit, boards[move], choices[move].played, better);
  const real = (/** @type {number[]} */ some) => [...new Set(some.map((n) => squares[n]))].sort((a, b) => a - b);
  return { move: move + 1, cells: cells.map((_, n) => cells[squares.indexOf(n)]), good: real(good), bad: real(bad) };
}

/** A board, its good squares and its bad ones. @param {HabitName} habit @param {number[]} before @param {import("./habits.js").Move} played */
function lit(habit, before, played, better = played) {
  const { cells: after } = played;
  const { good, bad = good } = HABITS[habit];
  if (habit === "corner") return [after, [HOME_SQUARE], [after.indexOf(Math.max(...after))]];
  if (habit === "zigzag" || habit === "danger") return [after, [], bad(after, played)];
  return [before, bad(before, better), []];
}
