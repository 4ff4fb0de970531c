/** Paints boards on canvases, in the theme's colours. A hundred live boards made of elements are too slow to lay out. */
import { BoardView } from "../board/board-view.js";

/** A label's size as a share of its square, by the tile's `data-width`. */
const TYPE_SIZES = [0.5, 0.5, 0.5, 0.4, 0.32, 0.27, 0.23, 0.17, 0.17];
/** Shares of a square. */
const [RIM, GAP, CORNER, FOLD] = [0.06, 0.045, 0.1, 0.22];

/** @typedef {{face: string, ink: string, text: string, family: string, size: number}} Look */

export class BoardPainter {
  /** @type {Map<number, Look>} */
  looks = new Map();

  /** @param {HTMLElement} sample A hidden `.board`, whose styles are copied. @param {string} ladder */
  constructor(sample, ladder) {
    this.sample = new BoardView(sample, ladder);
    this.isFolded = sample.dataset.tiles === "numbers";
  }

  /** @param {number} value 0 for an empty square, whose `ink` is the colour of the board. @returns {Look} */
  lookOf(value) {
    const look = this.looks.get(value) ?? this.readLook(value);
    this.looks.set(value, look);
    return look;
  }

  /** @param {number} value @returns {Look} */
  readLook(value) {
    const { element, spots } = this.sample;
    if (!value) {
      const face = getComputedStyle(spots[0].parentElement ?? element, "::before").backgroundColor;
      return { face, ink: getComputedStyle(element).backgroundColor, text: "", family: "", size: 0 };
    }
    const tile = this.sample.tile(value);
    spots[0].replaceChildren(tile);
    const { backgroundColor: face, color: ink, fontFamily: family } = getComputedStyle(tile);
    return { face, ink, family, text: tile.textContent ?? "", size: TYPE_SIZES[Number(tile.dataset.width)] ?? 0.12 };
  }

  /** @param {HTMLCanvasElement} canvas @param {number[]} cells @param {number} pixels Its width and height. */
  paint(canvas, cells, pixels) {
    if (canvas.width !== pixels || canvas.height !== pixels) Object.assign(canvas, { width: pixels, height: pixels });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const across = Math.sqrt(cells.length);
    const side = pixels / (across + 2 * RIM);
    Object.assign(pen, { fillStyle: this.lookOf(0).ink, textAlign: "center", textBaseline: "middle" });
    pen.resetTransform();
    pen.fillRect(0, 0, pixels, pixels);
    for (const [square, value] of cells.entries()) {
      pen.setTransform(
        1,
        0,
        0,
        1,
        (RIM + GAP + (square % across)) * side,
        (RIM + GAP + Math.floor(square / across)) * side,
      );
      this.paintSquare(pen, this.lookOf(value), side);
    }
  }

  /** @param {CanvasRenderingContext2D} pen At the square's corner. @param {Look} look @param {number} side */
  paintSquare(pen, { face, ink, text, family, size }, side) {
    const width = (1 - 2 * GAP) * side;
    pen.fillStyle = face;
    pen.beginPath();
    pen.roundRect(0, 0, width, width, CORNER * side);
    pen.fill();
    if (!text) return;
    if (this.isFolded) this.paintFold(pen, ink, width, FOLD * side);
    Object.assign(pen, { fillStyle: ink, font: `800 ${Math.round(size * side)}px ${family}` });
    pen.fillText(text, width / 2, width * 0.53, width);
  }

  /** @param {CanvasRenderingContext2D} pen @param {string} ink @param {number} width The tile's. @param {number} fold */
  paintFold(pen, ink, width, fold) {
    Object.assign(pen, { fillStyle: ink, globalAlpha: 0.26 });
    pen.fillRect(width - fold, 0, fold, fold);
    Object.assign(pen, { fillStyle: this.lookOf(0).ink, globalAlpha: 1 });
    pen.beginPath();
    pen.moveTo(width - fold - 1, -1);
    pen.lineTo(width + 1, -1);
    pen.lineTo(width + 1, fold + 1);
    pen.fill();
  }
}
