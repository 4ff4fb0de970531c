/** A club's Daily page, which polls for news. */
import { all } from "../lib/dom.js";
import { offerSharing } from "../site/share.js";

/** What identifies a control from one refresh to the next. @param {Element} control */
const keyOf = (control) => control.id || control.getAttribute("href") || control.getAttribute("data-share");

/** @type {string | null} */
let focused = null;

// It polls only while it is visible and its share text is not being selected.
document.addEventListener("htmx:confirm", (event) => {
  const selecting = document.hasFocus() && document.activeElement?.id === "share-text";
  if (document.hidden || selecting) event.preventDefault();
});
document.addEventListener("htmx:beforeSwap", () => {
  const control = document.querySelector("#day :focus");
  focused = control && keyOf(control);
});
document.addEventListener("htmx:afterSettle", () => {
  if (!focused) return;
  offerSharing(); // Its buttons arrive hidden, and so cannot take the focus yet.
  const same = all("#day :is(a, button, textarea)").find((control) => keyOf(control) === focused);
  (same ?? document.getElementById("board-heading"))?.focus({ preventScroll: true });
});
