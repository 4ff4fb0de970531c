/** The Learn tab shows progress as this device knows it, which may be ahead of the server. */

import { all, byId } from "../lib/dom.js";
import { journal, onJournalChange, settings } from "../sync/device.js";
import { changeSettings } from "../sync/offline-bundle.js";

/** @param {string} done A digit for each lesson. */
function showProgress(done) {
  const rows = all("[data-lesson]");
  const left = rows.filter((row) => !done.includes(row.dataset.lesson ?? ""));
  for (const row of rows) row.dataset.state = row === left[0] ? "next" : left.includes(row) ? "later" : "done";
}

/** @param {string} corner */
function showCorner(corner) {
  for (const turned of all("[data-corner]")) turned.dataset.corner = corner;
  Object.assign(all(`#corners [value=${corner}]`)[0], { checked: true });
}

/** @param {EventTarget?} radio */
const choose = (radio) => changeSettings(journal, { home_corner: /** @type {HTMLInputElement} */ (radio).value });

byId("corners").addEventListener("change", ({ target }) => choose(target));
for (const radio of all("#corners :checked:not(:default)")) choose(radio); // Picked before this script arrived.
onJournalChange(() => {
  showProgress(settings().lessons_done);
  showCorner(settings().home_corner || "DL");
});
