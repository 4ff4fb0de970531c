/** A lesson, step by step: the corner, an example, positions to solve, a short game, and what the habit is worth. */

import { Corner } from "../engine/corner.js";
import { HOME_SQUARE } from "../engine/habits.js";
import { playExample } from "../learn/example.js";
import { LessonBoard } from "../learn/lesson-board.js";
import { playGame } from "../learn/lesson-game.js";
import { addNote, begin, setNote } from "../learn/panel.js";
import { askPuzzle } from "../learn/puzzle.js";
import { all, byId } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { EFFECTS } from "../play/celebration-effects.js";
import { journal, opened, settings } from "../sync/device.js";
import { changeSettings } from "../sync/offline-bundle.js";

/**
 * @typedef {import("../learn/lesson-board.js").Puzzle} Puzzle
 * @typedef {{number: number, habit: string, example: Puzzle, puzzles: Puzzle[],
 *   game: import("../learn/lesson-game.js").Setup}} Content See coach/course/content.py.
 */

const CORNER_BOARD = [0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 64, 16, 8, 0];

/** @type {Content} */
const lesson = JSON.parse(byId("lesson-content").textContent ?? "");
const ladders = JSON.parse(byId("ladders").textContent ?? "");
const board = new LessonBoard(all("#lesson-board .board")[0]);
const steps = [pickCorner, watch, ...lesson.puzzles.map((_, index) => () => solve(index)), play, end];
let step = 0;

/** The history entry keeps the step, so that a reload or Back returns to it. @param {number} number */
function goTo(number) {
  step = number;
  history.replaceState({ step }, "");
  Object.assign(byId("steps"), { max: steps.length - 1, value: step });
  board.onMove = null;
  steps[step]();
}

function pickCorner() {
  begin("corner", gettext("Pick a home corner for your biggest tile. Any will do."));
  showCorner(board.corner.name);
}

/** @param {string} name */
function showCorner(name) {
  board.corner = new Corner(name);
  board.set(CORNER_BOARD);
  board.light([HOME_SQUARE]);
  for (const radio of all("#corners input")) Object.assign(radio, { checked: radio.getAttribute("value") === name });
  const [down, left, up] = [..."DLU"].map((direction) => board.nameOf(direction));
  setNote(gettext("%(down)s and %(left)s keep it at home.", { down, left }));
  addNote(gettext("Swipe %(up)s only when you must.", { up }));
}

function watch() {
  begin("example", lesson.habit);
  playExample(board, lesson.example);
}

/** @param {number} index */
function solve(index) {
  begin("puzzle", lesson.puzzles[index].question);
  const count = { number: index + 1, total: lesson.puzzles.length };
  addNote(gettext("Swipe to answer."), gettext("Puzzle %(number)s of %(total)s.", count));
  askPuzzle(board, lesson.puzzles[index]);
}

function play() {
  begin("game", gettext("Now a short game: make the %(tile)s tile.", { tile: board.view.label(lesson.game.goal) }));
  playGame(board, lesson, won);
}

function won() {
  const done = new Set(`${settings().lessons_done}${lesson.number}`);
  changeSettings(journal, { lessons_done: [...done].sort().join("") });
  history.replaceState({ step: step + 1 }, "");
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) EFFECTS.goal(board.board);
}

function end() {
  begin("ending", gettext("Lesson %(number)s done!", { number: lesson.number }));
}

byId("corners").addEventListener("change", ({ target }) => showCorner(/** @type {HTMLInputElement} */ (target).value));
byId("next").addEventListener("click", () => {
  if (steps[step] === pickCorner) changeSettings(journal, { home_corner: board.corner.name });
  goTo(step + 1);
});
for (const id of ["replay", "retry", "restart"]) byId(id).addEventListener("click", () => goTo(step));
for (const button of all("#pad button"))
  button.addEventListener("click", () => board.act(button.getAttribute("value") ?? ""));

opened.then(() => {
  const { theme, home_corner } = settings();
  board.setTheme(theme, ladders[theme]);
  board.corner = new Corner(home_corner || "DL");
  goTo(history.state?.step ?? (home_corner && lesson.number > 1 ? 1 : 0));
});
