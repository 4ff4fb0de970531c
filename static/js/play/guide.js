/** The guide of a guided game: it holds a costly slip, and gives a hint on request. It needs no server. */
import { DIRECTIONS } from "../board/game.js";
import { slide } from "../engine/engine.js";
import { slip, suggest } from "../engine/habits.js";
import { all, byId, setText, setVisible } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { loadStylesheets } from "../lib/stylesheets.js";
import { onJournalChange } from "../sync/device.js";
import { revisionOf } from "../sync/journal.js";
import { welcome, whyHeld, whySuggested } from "./guide-texts.js";
import { HeldMove } from "./held-move.js";

/** The invitation to play alone follows the goal tile's celebration, and stays for this many moves. */
const INVITATION_MOVES = 12;
const MOST_SQUARES_SPOKEN = 4;

/** @param {import("./current-run.js").CurrentRun} current @param {import("../board/game.js").Game} game */
export async function startGuide(current, game) {
  const parts = /** @type {HTMLTemplateElement?} */ (byId("guide-parts"));
  if (parts) await loadStylesheets("guide-styles");
  parts?.replaceWith(parts.content);
  all(".controls")[0].append(byId("guide-hint"));
  game.board.after(byId("guide-arrows"));
  // The offline page was drawn for no run in particular.
  Object.assign(all(".bar > a")[0], { href: "/learn/", ariaLabel: gettext("Back") });
  return new Guide(current, game);
}

export class Guide {
  /** @type {HeldMove?} */
  held = null;
  /** The revision that the note is about. */
  revision = -1;
  /** Whether the move now being played is one that the player chose in spite of the warning. */
  isGoingOn = false;
  invitedAt = -Infinity;

  /** @param {import("./current-run.js").CurrentRun} current @param {import("../board/game.js").Game} game */
  constructor(current, game) {
    this.current = current;
    this.game = game;
    this.corner = current.entry.truth.guideCorner ?? "";
    this.hasWon = this.isPastGoal;
    byId("stage").dataset.corner = this.corner;
    byId("go-on").addEventListener("click", () => this.goOn());
    // The button's own default is to post the form, which is for pages without JavaScript.
    all("#guide-hint button")[0].addEventListener("click", (event) => {
      event.preventDefault();
      this.hint();
    });
    onJournalChange(() => {
      this.update();
      this.offerNextGame();
    });
    this.update();
    if (!this.revision) this.show(...welcome(this.corner));
  }

  get isPastGoal() {
    const { entry, position } = this.current;
    return position.peakTile >= (entry.truth.goalTile ?? Infinity);
  }

  /** The move that makes the goal tile is never a slip, wherever it lands. @param {string} direction */
  wins(direction) {
    const { entry, position } = this.current;
    return !this.hasWon && slide(position.state.cells, direction).cells.includes(entry.truth.goalTile ?? Infinity);
  }

  /** Whether this move must wait. If so, the board says why. @param {string} direction @param {boolean} repeated */
  holds(direction, repeated) {
    this.update();
    if (this.isGoingOn) return false;
    if (this.held?.direction === direction) return !this.held.goesOn(performance.now(), repeated);
    const { cells } = this.current.position.state;
    const found = !this.wins(direction) && slip(cells, direction, this.corner);
    if (found) this.warn(direction, whyHeld(found, cells, direction, this.corner), found.squares);
    return !!found;
  }

  /** @param {string} direction @param {string} reason @param {number[]} squares */
  warn(direction, reason, squares) {
    const words = { direction: DIRECTIONS[direction] };
    this.show(reason, gettext("Choose another move."), direction, "blunder");
    this.game.view.light([], squares);
    this.held = new HeldMove(direction, performance.now());
    setText(byId("go-on"), gettext("Go %(direction)s anyway", words));
    setVisible(byId("go-on"), true);
    const choice = gettext("Choose another move, or press %(direction)s again to go on.", words);
    this.speak([gettext("Wait."), reason, choice], squares);
  }

  goOn() {
    if (!this.held) return;
    this.game.board.focus({ preventScroll: true });
    this.isGoingOn = true;
    this.game.act(this.held.direction);
    this.isGoingOn = false;
  }

  hint() {
    this.update();
    const { state, phase } = this.current.position;
    const advice = phase === "playing" && suggest(state.cells, this.corner);
    if (!advice) return;
    const move = gettext("Go %(direction)s.", { direction: DIRECTIONS[advice.direction] });
    const reason = whySuggested(advice, state.cells, this.corner);
    this.show(move, reason, advice.direction, "best");
    this.game.view.light(advice.squares);
    this.speak([move, reason], advice.squares);
  }

  /** @param {string} first @param {string} second @param {string} direction @param {string} grade Its arrow's. */
  show(first, second, direction = "", grade = "") {
    this.clear();
    const [strong, rest] = byId("guide-words").children;
    setText(strong, first);
    setText(rest, second);
    for (const arrow of all("#guide-arrows path")) arrow.dataset.grade = arrow.dataset.way === direction ? grade : "";
    byId("guide-note").dataset.about = grade;
    for (const id of ["guide-note", "guide-arrows"]) setVisible(byId(id), true);
  }

  /** @param {string[]} sentences @param {number[]} squares The lit ones. */
  speak(sentences, squares) {
    const { view } = this.game;
    const lit = squares.slice(0, MOST_SQUARES_SPOKEN).map((square) => `${view.describe(square, view.cells[square])}.`);
    this.game.announce([...sentences, ...lit].join(" "));
  }

  clear() {
    this.held = null;
    this.game.view.light();
    delete byId("guide-note").dataset.about;
    for (const id of ["guide-note", "guide-arrows", "go-on"]) setVisible(byId(id), false);
  }

  /** The note goes when the board changes, whether by a move, an Undo or another tab. */
  update() {
    const revision = revisionOf(this.current.refresh().entry);
    if (revision === this.revision) return;
    this.revision = revision;
    this.clear();
    setVisible(byId("guide-note"), revision <= this.invitedAt + INVITATION_MOVES);
    if (this.hasWon || !this.isPastGoal) return;
    this.hasWon = true;
    const celebration = /** @type {HTMLDialogElement} */ (byId("celebration"));
    if (celebration.open) celebration.addEventListener("close", () => this.invite(), { once: true });
    else this.invite();
  }

  invite() {
    this.invitedAt = this.revision;
    setVisible(byId("guide-note"), true);
    this.game.liveRegion.append(" ", ...all(".if-won").map(({ textContent }) => `${textContent} `));
  }

  /** The server's result has the same buttons, once it arrives. */
  offerNextGame() {
    const again = document.querySelector("[data-early] #again");
    if (!again) return;
    again.replaceWith(/** @type {HTMLTemplateElement} */ (byId("early-next")).content.cloneNode(true));
    setVisible(all(".guide-next > a")[0], this.hasWon);
  }
}
