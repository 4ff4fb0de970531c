/** The share sheet and Copy, each shown only where the browser has it, and the Share that leads a Daily's result. */
import { all, byId, forgetFailure, notifyFailure } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";

/** Fetched ahead, since a sheet must open straight from the tap. @type {File[]} */
let files = [];
/** @type {HTMLElement | undefined} */
let offered;

const field = () => /** @type {HTMLTextAreaElement?} */ (byId("share-text"));
const siteName = () => document.querySelector("meta[name=application-name]")?.getAttribute("content");

export function offerSharing() {
  const text = field();
  if (!text || text === offered) return;
  offered = text;
  const [sheet, copier] = all("[data-share]");
  text.onfocus = () => text.select();
  copier.hidden = !navigator.clipboard?.writeText;
  copier.onclick = () => copy(text.value, copier);
  if (!navigator.share) return;
  sheet.hidden = !!byId("share-result");
  sheet.onclick = () => openSheet(text.value, sheet);
  fetchPicture();
}

/** By the best means that the browser has. @param {HTMLElement} button */
export function shareResult(button) {
  const text = field()?.value ?? unsavedText();
  return "share" in navigator ? openSheet(text, button) : copy(text, button);
}

/** What the page itself knows of a result that has yet to reach the server. */
function unsavedText() {
  const { score = "", cells = "" } = byId("board").dataset;
  const points = ngettext("%(count)s point", "%(count)s points", Number(score));
  const topTile = gettext("top tile %(tile)s", { tile: `${Math.max(...cells.split(",").map(Number))}` });
  return `${siteName()} ${byId("run-title").textContent}\n${points} · ${topTile}\n${location.origin}/`;
}

/** The browsers inside chat apps have a sheet, and refuse to open it. @param {string} text @param {HTMLElement} button */
async function openSheet(text, button) {
  try {
    await navigator.share({ text, ...(field() && files.length ? { files } : {}) });
  } catch (error) {
    const closedOrStillOpen = ["AbortError", "InvalidStateError"].includes(/** @type {Error} */ (error).name);
    if (!closedOrStillOpen) await copy(text, button);
  }
}

/** @param {string} text @param {HTMLElement} button */
async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    forgetFailure();
    button.textContent = gettext("Copied");
  } catch {
    showSelected(text, button);
    notifyFailure(gettext("The text could not be copied. It is selected, so you can copy it yourself."));
  }
}

/** A result that is not saved yet has no field for its text. @param {string} text @param {HTMLElement} button */
function showSelected(text, button) {
  let shown = field() ?? button.parentElement?.querySelector("textarea");
  if (!shown) {
    shown = Object.assign(document.createElement("textarea"), { value: text, rows: 4, readOnly: true });
    shown.setAttribute("aria-label", gettext("Text to share"));
    button.after(shown);
  }
  byId("sharing")?.toggleAttribute("open", true);
  shown.focus();
  shown.select();
}

async function fetchPicture() {
  files = [];
  const address = byId("share-picture")?.getAttribute("href");
  const response = address ? await fetch(address).catch(() => null) : null;
  if (!response?.ok) return;
  const picture = [new File([await response.blob()], `${siteName()}.png`, { type: "image/png" })];
  if (navigator.canShare?.({ files: picture })) files = picture;
}
