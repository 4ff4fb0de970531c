/** The moving example: from one position, a move that breaks the habit, and then one that keeps it. */

import { gettext } from "../lib/i18n.js";
import { addNote, setNote } from "./panel.js";

/** Each move's arrow, its slide, and its end, in milliseconds. The first wait leaves time to read the habit. */
const [FIRST_WAIT, ARROW, SLIDE, END] = [1200, 500, 1400, 4200];

/** @param {import("./lesson-board.js").LessonBoard} board @param {import("./lesson-board.js").Puzzle} example */
export function playExample(board, { cells, outcomes }) {
  /** @param {string[]} directions */
  function showFirst([direction, ...rest], wait = 0) {
    const outcome = outcomes[direction];
    board.set(cells);
    board.later(wait + ARROW, () => board.point(direction, outcome.right));
    board.later(wait + SLIDE, () => {
      board.showOutcome(direction, outcome);
      (outcome.right ? addNote : setNote)(outcome.words, board.swipeOf(direction), outcome.right);
    });
    board.later(wait + END, () => (rest.length ? showFirst(rest) : showReply(board, outcome.reply)));
  }

  setNote(gettext("Watch a bad move, and then a good one."));
  showFirst(Object.keys(outcomes), FIRST_WAIT);
}

/** @param {import("./lesson-board.js").LessonBoard} board @param {string} reply */
function showReply(board, reply) {
  if (!reply) return;
  board.point(reply);
  board.later(SLIDE - ARROW, () => {
    board.point();
    board.light();
    board.demonstrate(reply);
  });
}
