/** Keeps the shown run in step with what other tabs and devices have done. */
import { Position } from "../engine/position.js";
import { ask, byId, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { isOfflinePage, sender } from "../sync/device.js";
import { unsavedCount } from "../sync/journal.js";

/** @typedef {import("./current-run.js").CurrentRun} CurrentRun */

/** For when the server will not take the run as it is. @param {CurrentRun} current */
export function handleConflicts(current) {
  sender.addEventListener("rival", async (event) => {
    const { id, rival } = /** @type {CustomEvent} */ (event).detail;
    if (id !== current.entry.truth.id) return;
    sender.hold(id, "", Infinity);
    current.resolveRival(id, rival, await askToEnd(rival));
    sender.held.delete(id);
  });
  sender.addEventListener("refused", (event) => {
    // The title page tells the player why, since it shows the journal's notices.
    if (/** @type {CustomEvent} */ (event).detail === current.entry.truth.id) location.replace("/");
  });
}

/** @param {import("../sync/journal.js").RunSnapshot} rival */
function askToEnd(rival) {
  const { moveCount, score } = new Position(rival, rival).state;
  const words = gettext(
    "This ends your %(title)s run from another tab or device, which is at move %(move)s with %(score)s points.",
    { title: rival.title, move: moveCount, score },
  );
  setText(byId("rival-run"), words);
  return ask("ask-rival");
}

/** Ask for the run whenever the player returns, since another device may have played on. @param {CurrentRun} current */
export function keepCaughtUp(current) {
  function catchUp() {
    const { entry } = current.refresh();
    if (!document.hidden && entry.key && entry.truth.open && !unsavedCount(entry)) sender.refresh(entry);
  }

  /** As after a restore from an older backup. */
  const isAheadOfServer = () => current.entry.truth.revision > JSON.parse(byId("board").dataset.truth ?? "").revision;

  document.addEventListener("visibilitychange", catchUp);
  addEventListener("focus", catchUp);
  if (isOfflinePage || isAheadOfServer()) catchUp();
}
