/** Points a page's back arrow at the page of this site that led to it. Without one, it keeps its own address. */
import { all } from "../lib/dom.js";

const from = document.referrer.startsWith(`${location.origin}/`) ? new URL(document.referrer) : null;

for (const arrow of all("[data-back]")) {
  // `data-back` matches the pages that would lead in a circle.
  if (from && from.pathname !== location.pathname && !new RegExp(arrow.dataset.back ?? "").test(from.pathname))
    arrow.setAttribute("href", from.href);
}
