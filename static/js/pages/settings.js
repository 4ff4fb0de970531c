/** The settings page: a change applies at once and is saved through the journal. A new token is selected for copying. */

import { all, byId, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { journal, onJournalChange, refreshBundle, sender, settings } from "../sync/device.js";
import { changeSettings } from "../sync/offline-bundle.js";

const form = /** @type {HTMLFormElement} */ (byId("settings"));
const zoneField = /** @type {HTMLInputElement} */ (form.pinned_zone);
let saved = false;

function show() {
  const editsZone = zoneField === document.activeElement || !zoneField.validity.valid;
  for (const [name, value] of Object.entries(settings())) {
    const field = form.elements.namedItem(name);
    if (!field || (field === zoneField && editsZone)) continue;
    Object.assign(field, typeof value === "boolean" ? { checked: value } : { value });
  }
  setText(byId("saved"), status());
}

function status() {
  if (!zoneField.validity.valid) return gettext("The time zone is not saved.");
  if (!journal.all("change").length) return saved ? gettext("Saved.") : "";
  return sender.problem ? gettext("Kept on this device until the server is back.") : "";
}

/** @param {EventTarget?} field */
function change(field) {
  const { name, value, checked, type } = /** @type {HTMLInputElement} */ (field);
  if (field === zoneField) changeZone();
  else changeSettings(journal, { [name]: type === "checkbox" ? checked : value });
}

/** On a slow link, the form can be used before this script arrives. */
function takeEarlyChanges() {
  for (const field of all(":checked:not(:default), [type=checkbox]:default:not(:checked)", form)) change(field);
  if (zoneField.value !== zoneField.defaultValue && zoneField !== document.activeElement) change(zoneField);
}

form.addEventListener("change", ({ target }) => change(target));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  saved = true;
  sender.send();
  show();
});
sender.addEventListener("setting", (event) => {
  saved = /** @type {CustomEvent<boolean>} */ (event).detail;
});
takeEarlyChanges();
onJournalChange(show);
// The offline bundle holds titles, and the language may just have changed.
if (byId("language")) refreshBundle(true);

function changeZone() {
  const zone = zoneNamed(zoneField.value);
  zoneField.setCustomValidity(zone === undefined ? (form.dataset.noSuchZone ?? "") : "");
  if (zoneField.reportValidity()) changeSettings(journal, { pinned_zone: zone });
  show();
}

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
