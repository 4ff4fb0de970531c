/** On a slow link, the history's filter can be used before htmx starts. */

import { all, byId } from "../lib/dom.js";

const filter = byId("history-filter");

addEventListener("DOMContentLoaded", () => {
  if (all("option:checked:not(:default)", filter).length) filter.dispatchEvent(new Event("change"));
});
