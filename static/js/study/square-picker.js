/** A button over each square of a board. They share one tab stop, and the arrow keys move between them. */

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -4, ArrowDown: 4 };

export class SquarePicker {
  square = 0;

  /**
   * @param {HTMLElement} element @param {import("../board/board-view.js").BoardView} view
   * @param {{onMove: () => void, onPick: () => void}} handlers For a change of square, and for a press on one.
   */
  constructor(element, view, { onMove, onPick }) {
    this.element = element;
    this.view = view;
    this.onMove = onMove;
    this.buttons = view.spots.map((_, square) => {
      const button = Object.assign(document.createElement("button"), { type: "button" });
      button.addEventListener("click", () => {
        this.select(square);
        onPick();
      });
      return element.appendChild(button);
    });
  }

  /** @param {number} square */
  open(square) {
    this.element.hidden = false;
    this.select(square);
  }

  close() {
    this.element.hidden = true;
  }

  /** Past either end it starts again at the other. @param {number} square @param {boolean} focuses */
  select(square, focuses = true) {
    this.square = (square + this.buttons.length) % this.buttons.length;
    this.buttons.forEach((button, each) => {
      button.tabIndex = each === this.square ? 0 : -1;
      button.setAttribute("aria-label", this.view.describe(each, this.view.cells[each]));
    });
    if (focuses) this.buttons[this.square].focus({ preventScroll: true });
    this.onMove();
  }

  /** Whether the key was an arrow. @param {string} key */
  press(key) {
    if (key in STEPS) this.select(this.square + STEPS[key]);
    return key in STEPS;
  }
}
