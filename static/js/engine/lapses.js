/** The JavaScript version of coach/habits/lapses.py and played_game.py, which give the reasons. */

import { OPPOSITE } from "./corner.js";
import { HABITS, openMoves, slip } from "./habits.js";

/**
 * @typedef {import("./habits.js").HabitName} HabitName
 * @typedef {import("./habits.js").Move} Move
 * @typedef {{move: number, better?: Move, loss: number}} Lapse
 * @typedef {{move: number, played: Move, moves: Move[]}} Choice
 */

const SAMPLED_MOVES = 250;
const HOMES = ["DL", "LD", "DR", "RD", "UL", "LU", "UR", "RU"];
/** @type {Record<string, number[]>} */
const FROM_EDGE = { U: [0, 4, 8, 12], D: [12, 8, 4, 0], L: [0, 1, 2, 3], R: [3, 2, 1, 0] };

/** @param {number[]} cells @param {number} square */
const isTop = (cells, square) => cells[square] === Math.max(...cells);

/** @param {number[][]} boards @param {string} moves */
function readHome(boards, moves) {
  const fits = HOMES.map(([down, left]) => {
    const stays = boards.filter((cells, n) => n % 3 === 0 && isTop(cells, FROM_EDGE[down][0] + FROM_EDGE[left][0]));
    return stays.length - moves.split(OPPOSITE[down]).length;
  });
  return HOMES[fits.indexOf(Math.max(...fits))];
}

/** How far apart neighbours are in value. @param {Move} move */
function gaps({ cells }) {
  const gap = (/** @type {number} */ a, b = 0) => (a && b ? Math.abs(Math.clz32(a) - Math.clz32(b)) : 0);
  return cells.reduce((total, tile, n) => total + gap(tile, n % 4 < 3 ? cells[n + 1] : 0) + gap(tile, cells[n + 4]), 0);
}

/** One game, mirrored so that its home is at the bottom left, and how well it kept each habit. */
export class PlayedGame {
  /** @type {Record<HabitName, Lapse[]>} */
  lapses = { danger: [], corner: [], directions: [], chain: [], pairs: [], zigzag: [], room: [] };
  /** How often order alone decided which move was best. */
  orderChoices = 0;
  /** Whether the biggest tile went home, each time that only some moves would put it there. @type {boolean[]} */
  cornerChoices = [];

  /** @param {number[][]} boards From the one before the first move. @param {string} moves */
  constructor(boards, moves) {
    this.corner = readHome(boards, moves);
    const [down, left] = this.corner;
    /** What each square of a mirrored board really is. */
    this.squares = boards[0].map((_, n) => FROM_EDGE[down][3 - (n >> 2)] + FROM_EDGE[left][n % 4]);
    this.boards = boards.map((cells) => this.squares.map((square) => cells[square]));
    this.moves = [...moves].map((way) => "DLRU"[[down, left, OPPOSITE[left], OPPOSITE[down]].indexOf(way)]);
    this.choices = this.moves.map((_, move) => this.#choice(move));
    const count = Math.min(moves.length, SAMPLED_MOVES);
    this.sample = Array.from({ length: count }, (_, n) => this.choices[Math.floor((n * moves.length) / count)]);
    for (const choice of this.choices) this.#addRareLapses(choice);
    for (const choice of this.sample) this.#addCommonLapses(choice);
  }

  /** The share of moves that did not keep the habit. @param {HabitName} habit */
  missed(habit) {
    const judged = ["danger", "corner", "chain"].includes(habit) ? this.choices : this.sample;
    return this.lapses[habit].length / judged.length;
  }

  /** @param {number} move @returns {Choice} */
  #choice(move) {
    const moves = openMoves(this.boards[move]);
    return { move, moves, played: moves.filter(({ direction }) => direction === this.moves[move])[0] };
  }

  /** @param {Choice} choice */
  #addRareLapses({ move, played }) {
    const [before, after] = this.boards.slice(move, move + 2);
    if (![0, 3, 12, 15].some((square) => isTop(after, square))) this.lapses.corner.push({ move, loss: 0 });
    const loss = HABITS.chain.mark({ ...played, cells: before }) - HABITS.chain.mark(played);
    const habit = (loss > 0 || after.every(Boolean)) && slip(before, played.direction)?.habit;
    if (habit === "danger" || habit === "chain") this.lapses[habit].push({ move, loss: habit === "chain" ? loss : 0 });
  }

  /** @param {Choice} choice */
  #addCommonLapses({ move, played, moves }) {
    /** @type {(habit: HabitName, other: Move) => number} */
    const gain = (habit, other) => HABITS[habit].mark(other) - HABITS[habit].mark(played);
    /** @type {(some: Move[], ...habits: HabitName[]) => Move[]} */
    const noWorse = (some, ...habits) => some.filter((other) => habits.every((habit) => gain(habit, other) >= 0));
    /** @type {(habit: HabitName, some: Move[]) => void} */
    const add = (habit, some) => {
      const loss = Math.max(...some.map((other) => gain(habit, other)));
      if (loss > 0) this.lapses[habit].push({ move, loss, better: some.find((other) => gain(habit, other) === loss) });
    };
    const asSafe = noWorse(moves, "danger");
    const safe = noWorse(asSafe, "corner");
    const rivals = noWorse(safe, "directions", "chain", "pairs");
    const roomier = rivals.filter((other) => gain("pairs", other) || gain("zigzag", other) >= 0);
    const even = rivals.some((other) => gain("pairs", other)) ? [] : rivals.filter((other) => !gain("room", other));
    const unlike = even.filter((other) => gain("zigzag", other) * (gaps(played) - gaps(other)) > 0);
    add("directions", safe);
    add("pairs", rivals);
    add("room", roomier);
    add("zigzag", unlike);
    if (unlike.length) this.orderChoices++;
    if (asSafe.some((other) => gain("corner", other))) this.cornerChoices.push(HABITS.corner.mark(played) > 0);
  }
}
