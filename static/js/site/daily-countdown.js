/** The device's time zone, and the countdown to the next Daily. */

import { all, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { refreshTitle, reloadUnlessLeaving } from "../lib/navigation.js";
import { isOfflinePage, journal, opened, settings } from "../sync/device.js";
import { bundleOf, changeSettings } from "../sync/offline-bundle.js";

const { zone, zoneUrl = "" } = document.body.dataset;
const deviceZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** The server says how long is left, so a device with a wrong clock still counts right. @type {WeakMap<Element, number>} */
const opensAt = new WeakMap();

function tick() {
  for (const countdown of all("[data-seconds]")) {
    if (!opensAt.has(countdown)) opensAt.set(countdown, Date.now() + 1000 * Number(countdown.dataset.seconds));
    const minutes = Math.ceil((Number(opensAt.get(countdown)) - Date.now()) / 60000);
    if (minutes <= 0) offerNewDay(countdown);
    const left = { hours: Math.floor(minutes / 60), minutes: minutes % 60 };
    const words = left.hours ? gettext("%(hours)s h %(minutes)s min", left) : gettext("%(minutes)s min", left);
    for (const time of all("time", countdown)) setText(time, words);
  }
}

/** @param {HTMLElement} countdown */
function offerNewDay(countdown) {
  delete countdown.dataset.seconds;
  for (const line of all("[data-waiting], [data-opened]", countdown)) line.hidden = "waiting" in line.dataset;
  refreshTitle();
}

document.body.addEventListener("zone-changed", (/** @type {any} */ { detail }) => {
  for (const countdown of all("[data-today]")) {
    opensAt.set(countdown, Date.now() + 1000 * detail.seconds);
    if (Number(countdown.dataset.today) === detail.today) continue;
    // A page with no game on it is simply drawn again for the right day.
    if (document.getElementById("board") || document.getElementById("title")) offerNewDay(countdown);
    else reloadUnlessLeaving();
  }
  tick();
});

function reportZone() {
  const known = isOfflinePage ? (bundleOf(journal)?.zone ?? deviceZone) : zone;
  if (!deviceZone || deviceZone === known || settings().pinned_zone) return;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain http.
  document.cookie = `time_zone=${encodeURIComponent(deviceZone)}; path=/; max-age=31536000; samesite=lax`;
  const values = { time_zone: deviceZone };
  if (isOfflinePage) changeSettings(journal, values);
  // Once every module has run, so that the request carries its CSRF header.
  else setTimeout(() => htmx.ajax("POST", zoneUrl, { swap: "none", values }).catch(() => {}));
}

if (isOfflinePage) opened.then(reportZone);
else reportZone();
tick();
setInterval(tick, 1000);
