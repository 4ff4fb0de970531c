/** The settings page: a change shows at once and joins the journal, and a new token is ready to copy. */
import { follow, journal, restock, sender, settings } from "./device.js";
import { byId, write } from "./dom.js";
import { changeSettings } from "./kit.js";
import { gettext } from "./words.js";

const form = /** @type {HTMLFormElement} */ (byId("settings"));
let saved = false;

function show() {
  for (const [name, value] of Object.entries(settings())) {
    const field = form.elements.namedItem(name);
    if (!field || (field === document.activeElement && name === "pinned_zone")) continue;
    Object.assign(field, typeof value === "boolean" ? { checked: value } : { value });
  }
  const kept = sender.trouble ? gettext("Kept on this device until the server is back.") : "";
  write(byId("saved"), journal.all("change").length ? kept : saved ? gettext("Saved.") : "");
}

form.addEventListener("change", ({ target }) => {
  const { name, value, checked, type } = /** @type {HTMLInputElement} */ (target);
  const zone = zoneNamed(value);
  if (name === "pinned_zone") form.pinned_zone.setCustomValidity(zone === undefined ? form.dataset.noSuchZone : "");
  if (name === "pinned_zone" && !form.pinned_zone.reportValidity()) return;
  changeSettings(journal, { [name]: type === "checkbox" ? checked : name === "pinned_zone" ? zone : value });
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  saved = true;
  sender.send();
  show();
});
sender.addEventListener("setting", (event) => {
  saved = /** @type {CustomEvent<boolean>} */ (event).detail;
});
follow(show);
// The kit holds titles, and the language may just have changed.
if (byId("language")) restock(true);

/** The zone's own spelling, "" for none, or nothing if there is no such zone. @param {string} typed */
function zoneNamed(typed) {
  const timeZone = typed.trim().replaceAll(" ", "_");
  try {
    return timeZone && new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {}
}

byId("zones").append(...Intl.supportedValuesOf("timeZone").map((zone) => new Option(zone)));

addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && target.id === "secret") target.select();
});
