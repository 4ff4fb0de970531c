/** Two replays and their chart, on one slider. */
import { all, byId, setText } from "../lib/dom.js";
import { onShortcuts, PlaybackControls } from "../replay/playback-controls.js";
import { ReplayBoard } from "../replay/replay-board.js";

const CHART_WIDTH = 320;
const records = JSON.parse(byId("records").textContent ?? "");
const ladder = byId("side-by-side").dataset.ladder ?? "";
const boards = all(".sides .board").map((board, side) => new ReplayBoard(board, records[side], ladder));
const scores = all(".sides p strong");
const chart = byId("race");
const chartMoves = Number(chart.dataset.moves);

const playback = new PlaybackControls((moveCount, animated) => {
  boards.forEach((board, side) => {
    board.show(moveCount, animated);
    setText(scores[side], board.state.score);
  });
  setText(byId("at"), moveCount);
  byId("needle").setAttribute("transform", `translate(${(CHART_WIDTH * moveCount) / chartMoves})`);
});

chart.addEventListener("click", ({ clientX }) => {
  const { left, width } = chart.getBoundingClientRect();
  playback.stopAt(Math.round((chartMoves * (clientX - left)) / width));
});
const { ARROWLEFT, ARROWRIGHT } = playback.keys;
onShortcuts({ ARROWLEFT, ARROWRIGHT });
playback.stopAt(0);
