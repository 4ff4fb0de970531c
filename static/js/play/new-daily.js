/** Tells the offline page's player that a newer Daily is open. A page from the server has a countdown instead. */
import { byId, setVisible } from "../lib/dom.js";
import { journal } from "../sync/device.js";
import { todaysDaily } from "../sync/offline-bundle.js";

/** @param {import("./current-run.js").CurrentRun} current */
export function offerNewDaily(current) {
  setInterval(() => {
    const { puzzle, counts } = current.entry.truth;
    setVisible(byId("new-daily"), counts && puzzle && puzzle < (todaysDaily(journal)?.puzzle ?? 0));
  }, 1000);
}
