/** A board that shows any position of a record. It has no controls, so several can follow one slider. */
import { BoardView } from "../board/board-view.js";
import { ReplayPositions } from "./replay-positions.js";

export class ReplayBoard {
  /**
   * @param {HTMLElement} element A `.board`.
   * @param {import("./replay-positions.js").GameRecord} record @param {string} ladder
   */
  constructor(element, record, ladder) {
    this.element = element;
    this.view = new BoardView(element, ladder);
    this.own = new ReplayPositions(record, this.view.size);
    this.positions = this.own;
    this.state = this.positions.at(0);
    this.positions.precompute();
  }

  /** Past the record's end it shows the last position. @param {number} moveCount */
  show(moveCount, animated = true) {
    const target = Math.min(moveCount, this.positions.moves.length);
    const step = target === this.state.moveCount + 1 ? this.positions.step(this.state) : null;
    this.state = step?.state ?? this.positions.at(target);
    const { cells, score } = this.state;
    this.view.show(cells, animated ? step : null);
    Object.assign(this.element.dataset, { cells: cells.join(), score, moveCount: this.state.moveCount });
  }

  /** From the position shown, follow other moves than the record's. @param {string} moves */
  branch(moves) {
    this.positions = this.own.branch(this.state.moveCount, moves);
  }

  /** Go back to the record's own moves. */
  rejoin() {
    this.positions = this.own;
    this.state = this.positions.at(0);
  }
}
