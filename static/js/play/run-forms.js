/** The forms that start and finish a run. The journal answers them, where it can, without waiting for the server. */
import { all, byId, ignoreStrayTaps, notifyFailure } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { hasCurrentBundle, isOfflinePage, journal, refreshBundle, sender } from "../sync/device.js";
import { startRun } from "../sync/offline-bundle.js";

/** @typedef {import("./current-run.js").CurrentRun} CurrentRun */

const NEW_GAME_FORMS = "#new-game, #again, .guided-starts form, .mode[data-mode=classic] form";

/** Returns whether the form was handled. @param {HTMLFormElement} form @param {CurrentRun} current @param {() => void} draw */
export function handleForm(form, current, draw) {
  if (form.dataset.start) {
    if (newGame(form.dataset.start, current, draw)) return true;
    if (sender.failures) notifyFailure(gettext("That game cannot start until the server is back."));
    return false;
  }
  if (!form.matches("#finish, #end-run")) return false;
  const { phase } = current.refresh().position;
  if (phase === "locked" || (phase === "playing" && current.entry.truth.puzzle)) current.record("", true);
  draw();
  ignoreStrayTaps(byId("result"));
  return true;
}

/** @param {string} mode @param {CurrentRun} current @param {() => void} draw */
function newGame(mode, current, draw) {
  const { truth } = current.refresh().entry;
  const id =
    truth.counts &&
    (isOfflinePage || hasCurrentBundle()) &&
    startRun(journal, mode, truth.open ? current.entry : undefined);
  if (!id) return false;
  current.switchTo(id);
  history.replaceState(null, "", `/play/${mode}/`);
  draw();
  scrollTo(0, 0);
  byId("board").focus({ preventScroll: true });
  refreshBundle();
  return true;
}

/** Whichever button for a new game the page shows. A run on tiles that others share has no such shortcut. @param {CurrentRun} current */
export function pressNewGame(current) {
  const { kind, puzzle } = current.refresh().entry.truth;
  if (puzzle || kind === "challenge" || kind === "room") return;
  const forms = /** @type {HTMLFormElement[]} */ (all(NEW_GAME_FORMS));
  forms.find((form) => form.offsetParent)?.requestSubmit();
}
