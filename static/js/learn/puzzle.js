/** A position to solve. A wrong move shows what it does, and then the board goes back. */

import * as sound from "../board/sound.js";
import { byId } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { addNote, setNote, showControls } from "./panel.js";

const BACK_MS = 2200;

/** @param {import("./lesson-board.js").LessonBoard} board @param {import("./lesson-board.js").Puzzle} puzzle */
export function askPuzzle(board, { cells, outcomes }) {
  function solved() {
    board.onMove = null;
    board.later(400, () => sound.play("streak"));
    showControls("solved");
    byId("next").focus();
  }

  board.set(cells);
  board.onMove = (direction) => {
    const outcome = outcomes[direction];
    board.set(cells);
    if (!outcome) {
      setNote(gettext("%(direction)s changes nothing.", { direction: board.nameOf(direction) }));
      return addNote(gettext("Try another move."));
    }
    board.showOutcome(direction, outcome);
    setNote(outcome.words, board.swipeOf(direction), outcome.right);
    if (outcome.right) return solved();
    addNote(gettext("Try another move."));
    board.later(BACK_MS, () => board.set(cells));
  };
  byId("hint").onclick = () => {
    board.set(cells);
    showMove(board, Object.keys(outcomes).find((direction) => outcomes[direction].right) ?? "");
  };
}

/** @param {import("./lesson-board.js").LessonBoard} board @param {string} direction */
export function showMove(board, direction) {
  board.point(direction);
  setNote(gettext("Try %(direction)s.", { direction: board.nameOf(direction) }));
}
