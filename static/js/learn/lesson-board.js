/** A lesson's board. Its callers think of home as the bottom left, and it shows and reads the player's corner. */

import { DIRECTIONS, Game } from "../board/game.js";
import * as sound from "../board/sound.js";
import { Corner } from "../engine/corner.js";
import { slide } from "../engine/engine.js";
import { baseOf, Position } from "../engine/position.js";
import { all } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/**
 * @typedef {object} Outcome What one move from a position shows. See coach/course/outcomes.py.
 * @property {boolean} right
 * @property {string} words
 * @property {number[]} good Squares to light after the move.
 * @property {number[]} bad
 * @property {number[]} tile The square and value of a new tile that makes the point, if one does.
 * @property {string} reply A next move that makes the point, if one does.
 * @typedef {{cells: number[], question: string, outcomes: Record<string, Outcome>}} Puzzle
 */

/** With an Undo in hand a locked board is not the end, so a puzzle that shows one still takes the next answer. */
const RULES = { moveLimit: null, undoDepth: 1 };
const SLOW_MOTION = 0.3;
/** A bare "Right" beside a wrong answer would read as praise. @type {Record<string, string>} */
const SWIPES = {
  U: gettext("Swiping up"),
  D: gettext("Swiping down"),
  L: gettext("Swiping left"),
  R: gettext("Swiping right"),
};

export class LessonBoard extends Game {
  corner = new Corner("DL");
  position = new Position(RULES, baseOf([], 0), "", true);
  /** Takes the player's moves. While there is none, keys and swipes scroll the page. @type {((direction: string) => void)?} */
  onMove = null;
  /** @type {number[]} */
  timers = [];

  /** @param {HTMLElement} board */
  constructor(board) {
    super(board, { position: () => Object.assign(this.position, { finished: !this.onMove }), send() {} });
    board.tabIndex = -1;
  }

  /** @param {string} action */
  act(action) {
    if (action in DIRECTIONS) this.onMove?.(this.corner.direction(action));
  }

  get cells() {
    return this.corner.cells(this.position.state.cells);
  }

  /** What the player calls this direction. @param {string} direction */
  nameOf(direction) {
    return DIRECTIONS[this.corner.direction(direction)];
  }

  /** The words that lead a note on this move. @param {string} direction */
  swipeOf(direction) {
    return SWIPES[this.corner.direction(direction)];
  }

  /** Show a position, with nothing lit and nothing waiting to happen. @param {number[]} cells @param {number} seed */
  set(cells, seed = 0) {
    for (const timer of this.timers.splice(0)) clearTimeout(timer);
    this.position = new Position(RULES, baseOf(this.corner.cells(cells), seed));
    this.show(this.position);
    this.light();
    this.point();
  }

  /** Do this after a while, unless another position is set first. @param {number} ms @param {() => void} action */
  later(ms, action) {
    this.timers.push(setTimeout(action, ms));
  }

  /** A real move, with its new tile. @param {string} direction */
  play(direction) {
    super.act(this.corner.direction(direction));
  }

  /** Slide the tiles slowly, and add no tile but the one given. @param {string} direction @param {number[]} tile */
  demonstrate(direction, [square, value] = []) {
    const { state } = this.position;
    const { cells, points, sources } = slide(state.cells, this.corner.direction(direction));
    const landed = value ? this.corner.square(square) : -1;
    if (value) cells[landed] = value;
    this.position.state = { ...state, cells };
    this.show(this.position, { state: this.position.state, points, sources, landed });
    for (const animation of this.view.running) animation.playbackRate = SLOW_MOTION;
    sound.play(points ? "merge" : "slide", points && sound.pitchOf(points));
  }

  /** @param {string} direction @param {Outcome} outcome */
  showOutcome(direction, { tile, good, bad }) {
    this.point();
    this.demonstrate(direction, tile);
    this.later(350, () => this.light(good, bad));
  }

  /** @param {number[]} good @param {number[]} bad */
  light(good = [], bad = []) {
    const turn = (/** @type {number} */ square) => this.corner.square(square);
    this.view.light(good.map(turn), bad.map(turn));
  }

  /** Draw one arrow, or none. @param {string} direction */
  point(direction = "", isRight = true) {
    const way = direction && this.corner.direction(direction);
    for (const arrow of all("#lesson-board [data-way]"))
      arrow.dataset.grade = arrow.dataset.way !== way ? "" : isRight ? "best" : "blunder";
  }

  /** @param {string} theme @param {string} ladder Its labels. */
  setTheme(theme, ladder) {
    [this.board.dataset.tiles, this.view.ladder, this.view.cells] = [theme, ladder, []];
  }
}
