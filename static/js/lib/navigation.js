/** Drawing this page again, and tracking navigation away from it: a slow one is reported, and no reload cancels one. */
import { notify } from "./dom.js";
import { gettext } from "./i18n.js";

const SLOW_MS = 1000;
/** A download leaves the page where it is. */
const A_FILE = /\.\w+$/;

/** Set from the start of a navigation, and aborted if it is called off. @type {AbortSignal | undefined} */
let departure;
let gone = false;
/** htmx listens for an element's triggers only once the page's last script has run. */
const triggersWork = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** Have the server draw again what the title page shows under its board. */
export const refreshTitle = () => triggersWork.then(() => htmx.trigger(document.body, "refresh"));

/** Reload, unless the player is on the way to another page. */
export function reloadUnlessLeaving() {
  // A page that is being unloaded is hidden first, and only then told that it is gone.
  setTimeout(() => gone || (departure && !departure.aborted) || location.reload());
}

/** @param {AbortSignal} signal */
function showSlowNotice(signal) {
  if (signal.aborted) return;
  const notice = notify(gettext("The page is slow to load. Still trying…"));
  notice?.classList.remove("passing");
  signal.addEventListener("abort", () => notice?.remove());
}

/** @type {any} */ (window).navigation?.addEventListener("navigate", (/** @type {any} */ event) => {
  const { destination, downloadRequest, signal } = event;
  if (destination.sameDocument || downloadRequest !== null || A_FILE.test(new URL(destination.url).pathname)) return;
  departure = signal;
  setTimeout(showSlowNotice, SLOW_MS, signal);
});
addEventListener("pagehide", () => {
  gone = true;
});
// A form that came back with errors answered a POST. This makes Back fetch its address instead of posting again.
if (document.querySelector("form .errorlist")) history.replaceState(history.state, "", location.href);
