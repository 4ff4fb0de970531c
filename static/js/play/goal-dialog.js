/** The dialog for a run's first goal tile. It does not block play. */
import * as sound from "../board/sound.js";
import { byId, ignoreStrayTaps, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { celebrate } from "./endings.js";

/** It closes after this many more moves. */
const MOVES_SHOWN = 12;
const dialog = /** @type {HTMLDialogElement} */ (byId("celebration"));
let shownAt = 0;

/** @param {string} tile Its label. @param {number} moveCount */
export function show(tile, moveCount) {
  shownAt = moveCount;
  setText(byId("made-it"), gettext("You made %(tile)s!", { tile }));
  dialog.show();
  sound.play("goal");
  celebrate("goal", tile);
}

export const close = () => dialog.close();

/** @param {number} moveCount */
export function closeIfOld(moveCount) {
  if (moveCount > shownAt + MOVES_SHOWN) close();
}

dialog.addEventListener("submit", () => ignoreStrayTaps(byId("new-game")));
addEventListener("keydown", (event) => event.key === "Escape" && close());
