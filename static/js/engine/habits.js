/** The JavaScript version of coach/habits. The same vectors test both. Inside, home is at the bottom left. */

import { Corner } from "./corner.js";
import { isLocked, slide } from "./engine.js";

/**
 * @typedef {"danger" | "corner" | "directions" | "chain" | "pairs" | "zigzag" | "room"} HabitName
 * @typedef {{direction: string, habit: HabitName?, squares: number[]}} Advice
 *   The move to make, the habit at stake, and the squares that show it on the present board.
 * @typedef {ReturnType<typeof slide> & {direction: string}} Move
 * @typedef {(cells: number[], move: Move) => number[]} Squares
 */

const LAST_LESSON = 5;
export const HOME_SQUARE = 12;
const SMALLEST_IN_CHAIN = 16;
const SNAKE = [12, 13, 14, 15, 11, 10, 9, 8, 4, 5, 6, 7, 3, 2, 1, 0];
const FOUR = [0, 1, 2, 3];
const LINES = [
  ...FOUR.map((row) => FOUR.map((n) => 4 * row + n)),
  ...FOUR.map((column) => FOUR.map((n) => 4 * n + column)),
];

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** The first of the items with the highest mark, and any as good. @template T @param {T[]} items @param {(item: T) => number} mark */
function highest(items, mark) {
  const marks = items.map(mark);
  return items.filter((_, n) => marks[n] === Math.max(...marks));
}

/** @param {number[]} cells @returns {Move[]} */
export const openMoves = (cells) =>
  [..."DLRU"]
    .map((direction) => ({ direction, ...slide(cells, direction) }))
    .filter((move) => move.cells.some((tile, square) => tile !== cells[square]));

/** @param {number[]} cells */
const room = (cells) => cells.filter((tile) => !tile).length;

/** The chance, in tenths, that the next tile ends the game. @param {number[]} cells */
function danger(cells) {
  const ends = (/** @type {number} */ landed) => Number(isLocked(cells.map((tile) => tile || landed)));
  return room(cells) === 1 ? 9 * ends(2) + ends(4) : 0;
}

/** The squares of the big tiles that snake from the corner, each no bigger than the last. @param {number[]} cells */
export function chain(cells) {
  const end = SNAKE.findIndex((square, n) => cells[square] < SMALLEST_IN_CHAIN || cells[square] > cells[SNAKE[n - 1]]);
  return end < 0 ? SNAKE : SNAKE.slice(0, end);
}

/** @param {number[]} cells */
const chainWeight = (cells) => sum(chain(cells).map((square) => cells[square]));

/** The better of the two moves that leave the corner alone. @param {number[]} cells */
const nextMove = (cells) => highest([slide(cells, "D"), slide(cells, "L")], (move) => move.points)[0];

/** By how many doublings a line fails to only rise or only fall. @param {number[]} cells @param {number[]} line */
function zigzag(cells, line) {
  const steps = line.slice(1).map((square, n) => Math.clz32(cells[line[n]] || 1) - Math.clz32(cells[square] || 1));
  return Math.min(sum(steps.filter((step) => step > 0)), -sum(steps.filter((step) => step < 0)));
}

/** @param {{sources: number[][]}} move */
export const merging = (move) => move.sources.filter((from) => from.length === 2).flat();

/** @type {Squares} */
const lastFree = (_, move) => (danger(move.cells) ? [move.cells.indexOf(0)] : []);

/** @type {Squares} */
function topAndHome(cells) {
  const tops = SNAKE.filter((square) => cells[square] === Math.max(...cells));
  return tops.includes(HOME_SQUARE) ? [HOME_SQUARE] : [HOME_SQUARE, ...tops];
}

/** @type {Squares} */
const homeRow = (cells) => SNAKE.slice(0, 4).filter((square) => cells[square]);

/**
 * In the order in which they are asked. Each keeps the moves with the highest `mark`. `good` shows why a move keeps
 * the habit. Those that a costly slip can break have `bad`, to show why a move does not.
 * @type {Record<HabitName, {lesson: number, mark: (move: Move) => number, good: Squares, bad?: Squares}>}
 */
export const HABITS = {
  danger: {
    lesson: 5,
    mark: (move) => -danger(move.cells),
    good: (cells, move) =>
      openMoves(cells).flatMap((other) => (other.direction === move.direction ? [] : lastFree(cells, other))),
    bad: lastFree,
  },
  corner: {
    lesson: 1,
    mark: ({ cells }) => Number(cells[HOME_SQUARE] === Math.max(...cells)),
    good: topAndHome,
    bad: topAndHome,
  },
  directions: { lesson: 1, mark: (move) => Number(move.direction !== "U"), good: homeRow, bad: homeRow },
  chain: {
    lesson: 4,
    mark: (move) => chainWeight(move.cells),
    good: (_, move) => chain(move.cells).flatMap((square) => move.sources[square]),
    bad: chain,
  },
  pairs: {
    lesson: 3,
    mark: (move) => move.points + nextMove(move.cells).points,
    good: (_, move) => [...merging(move), ...merging(nextMove(move.cells)).flatMap((square) => move.sources[square])],
  },
  zigzag: {
    lesson: 4,
    mark: (move) => -sum(LINES.map((line) => zigzag(move.cells, line))),
    good: (cells) => highest(LINES, (line) => zigzag(cells, line)).find((line) => zigzag(cells, line)) ?? [],
  },
  room: { lesson: 2, mark: (move) => room(move.cells), good: (_, move) => merging(move) },
};

/** @param {number} lessons */
const known = (lessons) =>
  /** @type {HabitName[]} */ (Object.keys(HABITS)).filter((name) => HABITS[name].lesson <= lessons);

/** @param {Move[]} moves @param {HabitName[]} habits */
const keep = (moves, habits) => habits.reduce((left, name) => highest(left, HABITS[name].mark), moves);

/** The board with its home at the bottom left, and ways to turn results back. @param {number[]} cells @param {string} name */
function mirror(cells, name) {
  const corner = new Corner(name);
  const direction = (/** @type {string} */ way) => corner.direction(way);
  /** @type {(move: Move, habit: HabitName?, squares: number[]) => Advice} */
  const advice = (move, habit, squares) => ({
    direction: direction(move.direction),
    habit,
    squares: [...new Set(squares.map((square) => corner.square(square)))].sort((a, b) => a - b),
  });
  return { board: corner.cells(cells), direction, advice };
}

/** The directions among which a pupil picks by chance, such as "DL". @param {number[]} cells */
export function keptMoves(cells, corner = "DL", lessons = LAST_LESSON) {
  const { board, direction } = mirror(cells, corner);
  return keep(openMoves(board), known(lessons))
    .map((move) => direction(move.direction))
    .join("");
}

/** A kept move, with the last habit that ruled another out, if any did. Null on a locked board. @param {number[]} cells */
export function suggest(cells, corner = "DL", lessons = LAST_LESSON) {
  const { board, advice } = mirror(cells, corner);
  let moves = openMoves(board);
  /** @type {HabitName?} */
  let decider = null;
  for (const habit of known(lessons)) {
    const kept = keep(moves, [habit]);
    if (kept.length < moves.length) [moves, decider] = [kept, habit];
  }
  return moves.length ? advice(moves[0], decider, decider ? HABITS[decider].good(board, moves[0]) : []) : null;
}

/**
 * If the move is a costly slip, the habit that it breaks and the move that `suggest` gives instead. Nothing is costly
 * while every tile is small. Nor is it a slip to leave the chain as heavy as it was.
 * @param {number[]} cells @param {string} way
 */
export function slip(cells, way, corner = "DL", lessons = LAST_LESSON) {
  const { board, direction, advice } = mirror(cells, corner);
  let moves = openMoves(board);
  const played = moves.find((move) => move.direction === direction(way));
  if (!played || Math.max(...board) < SMALLEST_IN_CHAIN) return null;
  for (const habit of known(lessons)) {
    const { bad } = HABITS[habit];
    if (!bad) continue;
    moves = keep(moves, [habit]);
    if (moves.includes(played)) continue;
    if (habit === "chain" && chainWeight(played.cells) >= chainWeight(board)) return null;
    return advice(keep(moves, known(lessons))[0], habit, bad(board, played));
  }
  return null;
}
