/** The sidebars on a wide screen. They are optional, so a failed request leaves them unchanged. */

import { byId } from "../lib/dom.js";
import { loadStylesheets } from "../lib/stylesheets.js";
import { onJournalChange } from "../sync/device.js";

/** Progress toward a trophy is fetched again each time this many more actions are saved. */
const ACTIONS = 40;

const holder = byId("beside");
const ready = loadStylesheets("beside-styles");
let latest = 0;
let drawnFor = "";

/** @param {() => import("../sync/journal.js").RunEntry} currentEntry */
export function keepSidebarUpdated(currentEntry) {
  onJournalChange(() => {
    const { truth, start } = currentEntry();
    const key = `${truth.id} ${truth.open} ${!start} ${Math.floor(truth.revision / ACTIONS)}`;
    if (key !== drawnFor) refresh(truth);
    drawnFor = key;
  });
  byId("notices").addEventListener("htmx:oobBeforeSwap", () => refresh(currentEntry().truth));
}

/** @param {import("../sync/journal.js").RunSnapshot} snapshot */
async function refresh({ mode, counts }) {
  const turn = ++latest;
  const answer = await fetch(`${holder.dataset.url}?mode=${counts ? mode : ""}`).catch(() => null);
  const html = answer?.ok && !answer.redirected && (await answer.text().catch(() => ""));
  // Redrawing would take the focus from a link.
  if (html && (await ready) && turn === latest && !holder.matches(":focus-within")) holder.innerHTML = html;
}
