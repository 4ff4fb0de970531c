/** A playable board: it takes input, plays each move at once, and reports it to its owner. */

import { UNDO } from "../engine/position.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { BoardView } from "./board-view.js";
import { listen } from "./input.js";
import * as sound from "./sound.js";

/**
 * @typedef {import("../engine/position.js").Position} Position
 * @typedef {import("../engine/engine.js").Step} Step
 * @typedef {object} Options
 * @property {() => Position} position The present one, asked for before every action. A move changes it in place.
 * @property {(direction: string, step: Step) => void} send Takes each real move, once it is on screen.
 * @property {string} [ladder] The theme's labels; empty for numbers.
 * @property {() => void} [undo]
 * @property {() => void} [help] Shows the list of keys.
 * @property {Record<string, () => void>} [shortcuts] By capital letter.
 * @property {(direction: string, repeated: boolean) => unknown} [holds] Whether a move must not be played yet.
 * @property {Promise<unknown>} [ready] Until it resolves there is no position, and actions are queued.
 * @property {Position} [preview] Shows the queued moves meanwhile.
 */

/** @type {Record<string, string>} */
export const DIRECTIONS = { U: gettext("Up"), D: gettext("Down"), L: gettext("Left"), R: gettext("Right") };

export class Game {
  /** @param {HTMLElement} board A `.board`. @param {Options} options */
  constructor(board, options) {
    this.board = board;
    this.options = options;
    this.view = new BoardView(board, options.ladder ?? "");
    this.liveRegion = Object.assign(document.createElement("p"), { id: "spoken", className: "unseen" });
    this.liveRegion.setAttribute("role", "status");
    board.after(this.liveRegion);
    const { help, shortcuts, ready } = options;
    /** @type {string[]?} */
    this.waiting = ready ? [] : null;
    ready?.then(() => this.playWaiting());
    const playing = () => (this.waiting ? !board.closest("[data-phase=ended]") : options.position().phase !== "ended");
    listen({ playing, act: (action, repeated) => this.onInput(action, repeated), help, shortcuts });
  }

  /** @param {string} action */
  queue(action) {
    this.waiting?.push(action);
    const { preview } = this.options;
    const step = action !== UNDO && preview?.move(action);
    if (preview && step) this.show(preview, step);
  }

  playWaiting() {
    const actions = this.waiting ?? [];
    this.waiting = null;
    for (const action of actions) this.act(action);
  }

  /** A key or swipe takes the focus off any button, so that a stray Space or Enter presses nothing. @param {string} action */
  onInput(action, repeated = false) {
    const focused = document.activeElement;
    if (focused?.matches("a, button") && !focused.closest("dialog")) this.board.focus({ preventScroll: true });
    this.act(action, repeated);
  }

  /** @param {string} action A direction's letter, or UNDO. @param {boolean} repeated By a key that is held down. */
  act(action, repeated = false) {
    if (this.waiting) return this.queue(action);
    if (action === UNDO) return this.options.undo?.();
    const position = this.options.position();
    if (position.phase !== "playing" || this.options.holds?.(action, repeated)) return;
    const step = position.move(action);
    if (!step) return this.announce(gettext("%(direction)s changes nothing.", { direction: DIRECTIONS[action] }));
    this.show(position, step);
    this.announce(this.describe(position, action, step));
    if (position.phase !== "playing")
      sound.play(position.state.moveCount === position.rules.moveLimit ? "limit" : "end");
    else sound.play(step.points ? "merge" : "slide", step.points && sound.pitchOf(step.points));
    this.options.send(action, step);
  }

  /** @param {Position} position @param {Step?} step */
  show({ state }, step = null) {
    this.view.show(state.cells, step);
    const shown = { cells: state.cells.join(), score: `${state.score}`, moveCount: `${state.moveCount}` };
    for (const [name, value] of Object.entries(shown)) {
      if (this.board.dataset[name] !== value) this.board.dataset[name] = value;
    }
  }

  /** @param {string} words For a screen reader. */
  announce(words) {
    this.liveRegion.replaceChildren(words);
  }

  /** @param {Position} position @param {string} direction @param {Step} step */
  describe({ state, rules, phase }, direction, step) {
    const tiles = step.sources.flatMap((from, to) => (from.length > 1 ? [state.cells[to]] : [])).join(", ");
    const merged = { tiles, points: step.points, score: state.score };
    const landed = { value: state.cells[step.landed], ...this.view.rowAndColumn(step.landed) };
    const left = state.moveCount % 50 ? 0 : (rules.moveLimit ?? 0) - state.moveCount;
    const sentences = [
      `${DIRECTIONS[direction]}.`,
      tiles && gettext("Merged into %(tiles)s. %(points)s points, score %(score)s.", merged),
      gettext("New %(value)s at row %(row)s, column %(column)s.", landed),
      left > 0 && ngettext("%(count)s move left.", "%(count)s moves left.", left),
      phase !== "playing" && gettext("No moves left."),
    ];
    return sentences.filter(Boolean).join(" ");
  }
}
