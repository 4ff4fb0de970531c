/** What the study board shows: a position with its figures, its tiles being set, a new tile being placed, or a line. */
import { BoardView } from "../board/board-view.js";
import { slide } from "../engine/engine.js";
import { all, byId, setVisible } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { CoachFigures } from "./coach-figures.js";
import { cellsOf, codeOf } from "./codes.js";
import { PositionHistory } from "./position-history.js";
import { SquarePicker } from "./square-picker.js";
import { freeSquares, isOpen, leadingTo, withRandomTile } from "./steps.js";
import { TileEditor } from "./tile-editor.js";

/** @typedef {import("../board/board-view.js").Movement} Movement */

const LINE_STEP_MS = 700;

export class StudyBoard {
  /** @type {"moves" | "tiles" | "placing" | "line"} */
  mode = "moves";
  /** Whether this spell of setting tiles has its history entry yet. */
  edited = false;
  lineTimer = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    const { url = "", code = "", ladder = "" } = element.dataset;
    this.history = new PositionHistory(url, code);
    this.view = new BoardView(all(".board", element)[0], ladder);
    this.figures = new CoachFigures(() => this.showControls());
    this.picker = new SquarePicker(byId("squares"), this.view, {
      onMove: () => this.onSquare(),
      onPick: () => this.place(),
    });
    this.editor = new TileEditor(this.picker, (cells) => this.setCells(cells));
  }

  get cells() {
    return cellsOf(this.history.code);
  }

  /** The tile that the player places after a move, or 0 for a random one. */
  get chosenTile() {
    return Number(all("#new-tile :checked")[0].getAttribute("value"));
  }

  /** Show the position in the address, with its figures. @param {Movement?} step */
  show(step = null) {
    this.enter("moves");
    this.draw(this.cells, step);
    this.figures.ask(`${this.history.url}figures/`);
    this.showControls();
  }

  /** @param {StudyBoard["mode"]} mode */
  enter(mode) {
    this.mode = mode;
    clearTimeout(this.lineTimer);
    this.picker.close();
    this.view.light();
    for (const id of ["moves", "edit"]) setVisible(byId(id), mode !== "tiles");
    setVisible(byId("tiles"), mode === "tiles");
  }

  /** @param {number[]} cells @param {Movement?} step */
  draw(cells, step = null) {
    this.view.show(cells, step);
    this.view.element.dataset.cells = cells.join();
  }

  showControls(arrow = this.figures.best) {
    const disable = (/** @type {Element} */ button, disabled = true) =>
      button.setAttribute("aria-disabled", `${disabled}`);
    const { cells, mode } = this;
    for (const button of all("[data-move]"))
      disable(button, mode === "placing" || !isOpen(cells, button.dataset.move ?? ""));
    disable(byId("take-back"), mode === "moves" && !this.history.canTakeBack);
    disable(byId("line"), mode !== "line" && !this.figures.line.length);
    byId("line").setAttribute("aria-pressed", `${mode === "line"}`);
    byId("play-out").setAttribute("action", `${this.history.url}play/`);
    for (const path of all("#arrows [data-way]")) path.dataset.grade = path.dataset.way === arrow ? "best" : "";
  }

  /** @param {string} direction */
  move(direction) {
    if (this.mode === "line") return this.show();
    if (this.mode !== "moves" || !isOpen(this.cells, direction)) return;
    if (this.chosenTile) return this.askForSquare(slide(this.cells, direction).cells);
    const { cells, step } = withRandomTile(this.cells, direction);
    this.add(cells, step.landed, step);
  }

  /** @param {number[]} cells @param {number} landed @param {Movement?} step */
  add(cells, landed, step = null) {
    this.history.add(codeOf(cells));
    setVisible(byId("error"), false);
    this.show(step);
    const tile = { value: cells[landed], ...this.view.rowAndColumn(landed) };
    byId("spoken").replaceChildren(gettext("New %(value)s at row %(row)s, column %(column)s.", tile));
  }

  takeBack() {
    if (this.mode === "moves") this.history.takeBack();
    this.show();
  }

  /** @param {number[]} slid */
  askForSquare(slid) {
    this.enter("placing");
    this.draw(slid);
    this.figures.forget(gettext("Choose a lit square for the new tile."));
    this.view.light(freeSquares(slid));
    this.picker.open(freeSquares(slid)[0]);
    this.showControls();
  }

  place() {
    const { square } = this.picker;
    if (this.mode !== "placing" || this.view.cells[square]) return;
    this.add(
      this.view.cells.map((tile, at) => (at === square ? this.chosenTile || 2 : tile)),
      square,
    );
  }

  /** @param {number} square */
  edit(square) {
    this.enter("tiles");
    this.edited = false;
    this.draw(this.cells);
    this.figures.forget();
    this.picker.open(square);
    this.showControls();
  }

  onSquare() {
    if (this.mode !== "tiles") return;
    this.editor.typed.reset();
    this.view.light([this.picker.square]);
  }

  /** @param {number[]} cells */
  setCells(cells) {
    if (codeOf(cells) === this.history.code) return;
    this.history.set(codeOf(cells), this.edited);
    this.edited = true;
    setVisible(byId("error"), false);
    this.draw(cells);
  }

  toggleLine() {
    const { line } = this.figures;
    if (this.mode === "line") return this.show();
    if (!line.length) return;
    this.enter("line");
    this.figures.forget(gettext("The coach is playing on, with random tiles."));
    this.playLine(line);
  }

  /** @param {CoachFigures["line"]} line */
  playLine([next, ...rest]) {
    this.showControls(next?.move ?? "");
    this.lineTimer = setTimeout(
      () => {
        if (!next) return this.show();
        const { cells, step } = leadingTo(this.view.cells, next.move, cellsOf(next.code));
        this.draw(cells, step);
        this.playLine(rest);
      },
      next ? LINE_STEP_MS : 3 * LINE_STEP_MS,
    );
  }
}
