/** The wings beside the board on a wide screen. They are extras, so a failure leaves them as they were. */

import { byId } from "../lib/dom.js";
import { styled } from "../lib/stylesheets.js";
import { follow } from "../sync/device.js";

/** Progress toward a trophy is fetched again each time this many more actions are saved. */
const ACTIONS = 40;

const holder = byId("beside");
const ready = styled("beside-styles");
let latest = 0;
let drawnFor = "";

/** @param {() => import("../sync/journal.js").Line} lineNow */
export function keepBeside(lineNow) {
  follow(() => {
    const { truth, start } = lineNow();
    const key = `${truth.id} ${truth.open} ${!start} ${Math.floor(truth.revision / ACTIONS)}`;
    if (key !== drawnFor) refresh(truth);
    drawnFor = key;
  });
  byId("notices").addEventListener("htmx:oobBeforeSwap", () => refresh(lineNow().truth));
}

/** @param {import("../sync/journal.js").Truth} truth */
async function refresh({ mode, counts }) {
  const turn = ++latest;
  const answer = await fetch(`${holder.dataset.url}?mode=${counts ? mode : ""}`).catch(() => null);
  const html = answer?.ok && !answer.redirected && (await answer.text().catch(() => ""));
  // Redrawing would take the focus from a link.
  if (html && (await ready) && turn === latest && !holder.matches(":focus-within")) holder.innerHTML = html;
}
