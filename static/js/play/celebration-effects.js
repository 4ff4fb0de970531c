/** The board's animation for each celebration. Only transforms and opacity change, so play can continue. */
import { all } from "../lib/dom.js";

const PARTY = ["#ffcb1f", "#ff8262", "#cf3340", "#7440c4", "#1f62d0", "#35b6a0"];
const GOLD = ["#ffcb1f", "#f0a500", "#ffe79a"];
const EMBERS = ["#ffcb1f", "#ff8a2a", "#e0421b"];
const STEPS = 12;

/** @param {number} least @param {number} most */
const between = (least, most) => least + Math.random() * (most - least);

/** @param {HTMLElement} board */
const squaresOf = (board) => all(".spot", board);

/** Animate each square, with a delay that grows with distance. @param {HTMLElement} board @param {string} transform
 * @param {(row: number, column: number) => number} distance In squares. */
function ripple(board, transform, distance) {
  const size = Number(board.dataset.size);
  squaresOf(board).forEach((spot, square) => {
    const delay = 120 + (260 / size) * distance(Math.floor(square / size), square % size);
    spot.animate({ transform: ["none", transform, "none"] }, { delay, duration: 380, easing: "ease-in-out" });
  });
}

/** Throw confetti up from a line. Lengths are in board widths. @param {HTMLElement} board @param {string[]} colours
 * @param {{x: number, y: number, width: number}} from On the screen. @param {{spread: number, rise: number, fall: number}} flight */
function throwConfetti(board, colours, from, { spread, rise, fall }) {
  const layer = document.body.appendChild(Object.assign(document.createElement("div"), { className: "scraps" }));
  const unit = board.offsetWidth;
  const flights = Array.from({ length: 42 }, (_, index) => {
    const piece = layer.appendChild(document.createElement("i"));
    piece.style.background = colours[index % colours.length];
    const [x, across, up] = [from.x + between(0, from.width), between(-spread, spread), between(rise / 3, rise)];
    const [turns, scale] = [between(-2, 2), between(0.6, 1.2)];
    const frames = Array.from({ length: STEPS + 1 }, (_, step) => {
      const time = step / STEPS;
      const out = 1 - (1 - time) ** 3;
      const place = `${x + unit * across * out}px, ${from.y + unit * (fall * time ** 2 - up * out)}px`;
      const transform = `translate(${place}) rotate(${turns * time}turn) scale(${scale})`;
      return { transform, opacity: Math.min(1, 4 * (1 - time)) };
    });
    return piece.animate(frames, { delay: between(100, 320), duration: between(1100, 1600) }).finished;
  });
  Promise.allSettled(flights).then(() => layer.remove());
}

/** @type {Record<import("./celebrations.js").Name, (board: HTMLElement) => void>} */
export const EFFECTS = {
  goal(board) {
    const cells = (board.dataset.cells ?? "").split(",").map(Number);
    const [square, size] = [cells.indexOf(Math.max(...cells)), Number(board.dataset.size)];
    const spot = squaresOf(board)[square];
    const { x, y, width } = spot.getBoundingClientRect();
    ripple(board, "scale(0.86)", (row, column) =>
      Math.hypot(row - Math.floor(square / size), column - (square % size)),
    );
    const leap = ["none", "scale(1.22) rotate(-6deg)", "scale(1.16) rotate(4deg)", "scale(1.18)", "none"];
    spot.animate({ transform: leap }, { delay: 100, duration: 900, easing: "ease-in-out" });
    throwConfetti(
      board,
      PARTY,
      { x: x + width / 2, y: y + width / 2, width: 0 },
      { spread: 0.8, rise: 0.7, fall: 0.7 },
    );
  },

  lock(board) {
    const rattle = [0, -7, 6, -4, 2, 0].map((pixels) => `translateX(${pixels}px)`);
    board.animate({ transform: rattle }, { delay: 200, duration: 420 });
  },

  limit(board) {
    ripple(board, "translateY(-14%)", (row, column) => row / 2 + column * 1.5);
  },

  best(board) {
    const { x, y, width } = board.getBoundingClientRect();
    ripple(board, "scale(1.08)", (row, column) => row + column);
    throwConfetti(board, GOLD, { x, y, width }, { spread: 0.15, rise: 0.3, fall: 0.9 });
  },

  streak(board) {
    const { x, bottom, width } = board.getBoundingClientRect();
    throwConfetti(board, EMBERS, { x, y: bottom, width }, { spread: 0.08, rise: 0.5, fall: -0.5 });
  },
};
