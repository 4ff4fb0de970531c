/** Setting a board's tiles, by the palette or by keys. */
import { byId } from "../lib/dom.js";
import { TypedTile } from "./typed-tile.js";

export class TileEditor {
  typed = new TypedTile();

  /** @param {import("./square-picker.js").SquarePicker} picker @param {(cells: number[]) => void} onChange */
  constructor(picker, onChange) {
    this.picker = picker;
    this.onChange = onChange;
    byId("tiles").addEventListener("click", ({ target }) => {
      const { tile } =
        /** @type {HTMLElement?} */ (/** @type {Element} */ (target).closest("[data-tile]"))?.dataset ?? {};
      if (!tile) return;
      this.set(Number(tile));
      picker.select(picker.square + 1, false);
    });
    byId("clear").addEventListener("click", () => {
      onChange(picker.view.cells.map(() => 0));
      picker.select(0, false);
    });
  }

  /** @param {number} tile */
  set(tile) {
    const { view, square, buttons } = this.picker;
    this.onChange(view.cells.map((each, at) => (at === square ? tile : each)));
    buttons[square].setAttribute("aria-label", view.describe(square, tile));
    byId("spoken").replaceChildren(view.describe(square, tile));
  }

  /** Whether the key was used. @param {string} key @param {boolean} onBoard Whether a square has the focus. */
  press(key, onBoard) {
    const { view, square } = this.picker;
    const tile = this.typed.press(key, view.cells[square]);
    if (tile !== undefined) this.set(tile);
    else if (key === "," || (onBoard && (key === " " || key === "Enter"))) this.picker.select(square + 1);
    else return false;
    return true;
  }
}
