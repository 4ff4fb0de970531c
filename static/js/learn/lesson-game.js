/** A lesson's short game. It lights what the habit looks at, and does not play a move that is a costly slip. */

import * as sound from "../board/sound.js";
import { slide } from "../engine/engine.js";
import { chain, HABITS, HOME_SQUARE, keptMoves, merging, slip, suggest } from "../engine/habits.js";
import { byId } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { addNote, setNote, showControls } from "./panel.js";
import { showMove } from "./puzzle.js";

/**
 * @typedef {import("./lesson-board.js").LessonBoard} LessonBoard
 * @typedef {object} Setup See coach/course/content.py.
 * @property {number[]} cells
 * @property {number} goal
 * @property {string} reminder
 * @property {Record<string, string>} slips What a move that breaks each habit would do.
 */

const NEARLY_FULL = 2;

/** @param {number[]} cells */
const pairs = (cells) => [..."DL"].flatMap((direction) => merging(slide(cells, direction)));

/** @param {number[]} cells */
function lastFree(cells) {
  const free = cells.flatMap((tile, square) => (tile ? [] : [square]));
  return free.length <= NEARLY_FULL ? free : [];
}

/** By lesson. @type {Record<number, (cells: number[]) => number[]>} */
const LIGHTS = { 1: () => [HOME_SQUARE], 2: pairs, 3: pairs, 4: chain, 5: lastFree };

/**
 * By lesson: the habits that cost too little to stop a move. A miss gets a remark afterwards.
 * @type {Record<number, {mark: typeof HABITS.room.mark, words: (better: {direction: string}) => string}>}
 */
const MISSES = {
  2: { mark: HABITS.room.mark, words: (better) => gettext("%(direction)s would have left more squares free.", better) },
  3: { mark: HABITS.pairs.mark, words: (better) => gettext("%(direction)s would have led to bigger merges.", better) },
};

/** @param {LessonBoard} board @param {{number: number, game: Setup}} lesson @param {() => void} onWin */
export function playGame(board, { number, game }, onWin) {
  /** @param {string} direction */
  function move(direction) {
    const before = board.cells;
    const broken = slip(before, direction, "DL", number);
    board.point(broken ? direction : "", false);
    if (broken) return refuse(direction, broken);
    board.play(direction);
    board.light(LIGHTS[number](board.cells));
    if (board.cells.includes(game.goal)) win();
    else if (board.position.phase !== "playing") finish("lost", gettext("No moves left."));
    else if (`${before}` !== `${board.cells}`) remark(before, direction);
  }

  /** @param {string} direction @param {import("../engine/habits.js").Advice} advice */
  function refuse(direction, { habit, squares }) {
    board.light([], squares);
    setNote(game.slips[habit ?? ""], board.swipeOf(direction), false);
    addNote(gettext("Try another move."));
  }

  /** @param {number[]} before @param {string} played */
  function remark(before, played) {
    const [better] = keptMoves(before, "DL", number);
    const miss = MISSES[number];
    const mark = (/** @type {string} */ direction) => miss.mark({ direction, ...slide(before, direction) });
    setNote(miss && mark(better) > mark(played) ? miss.words({ direction: board.nameOf(better) }) : game.reminder);
  }

  function win() {
    board.light([board.cells.indexOf(game.goal)]);
    sound.play("goal");
    finish("won", gettext("You made %(tile)s!", { tile: board.view.label(game.goal) }));
    onWin();
  }

  /** @param {string} scene @param {string} words */
  function finish(scene, words) {
    board.onMove = null;
    showControls(scene);
    setNote("", words, scene === "won");
    byId(scene === "won" ? "next" : "retry").focus();
  }

  board.set(game.cells, crypto.getRandomValues(new Uint32Array(1))[0]);
  board.light(LIGHTS[number](board.cells));
  setNote(game.reminder);
  board.onMove = move;
  byId("hint").onclick = () => showMove(board, suggest(board.cells, "DL", number)?.direction ?? "");
}
