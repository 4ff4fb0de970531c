/** What every page does: CSRF and errors for htmx, notices, the player's theme, and saving the journal. */
import "../site/daily-countdown.js";
import "../site/forms.js";
import { all, byId, csrfToken, forgetFailure, ignoreLoadFailure, notify, notifyFailure } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { journal, onJournalChange, opened, refreshBundle, sender, settings, store } from "../sync/device.js";
import { isRedirected, runUrl } from "../sync/requests.js";

const READ_MS = 2000;
const BACKGROUNDS = { light: "#faf5ea", dark: "#15162b" };

document.addEventListener("htmx:configRequest", (/** @type {any} */ { detail }) => {
  detail.headers["X-CSRFToken"] = csrfToken();
  detail.formData.delete("csrfmiddlewaretoken");
});

for (const name of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(name, (/** @type {any} */ { detail: { elt, xhr } }) => {
    if ("quiet" in elt.dataset) return;
    const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    const unexplained = gettext("That didn't go through. Check your connection and try again.");
    notifyFailure(explained ? xhr.responseText : unexplained);
  });
}
// A failure is out of date once the player tries again, or a request that could have shown one succeeds.
addEventListener("submit", forgetFailure, true);
document.addEventListener("htmx:afterRequest", (/** @type {any} */ { detail: { elt, successful } }) => {
  if (successful && !("quiet" in elt.dataset)) forgetFailure();
});

for (const name of ["animationend", "click"]) {
  byId("notices")?.addEventListener(name, ({ target }) => {
    const element = /** @type {Element} */ (target);
    if (!element.closest("a")) element.closest("#notices > *")?.remove();
  });
}

htmx.onLoad(() => {
  if (all("#share").length) import("../site/share.js").then(({ offerSharing }) => offerSharing(), ignoreLoadFailure);
  offerInstall();
});

function offerInstall() {
  if (byId("install"))
    opened.then(() => import("../site/install.js")).then((module) => module.offerInstall(), ignoreLoadFailure);
}

function applyTheme() {
  const { theme, appearance, sound, hide_arrows } = settings();
  const root = document.documentElement;
  if (root.dataset.theme !== theme) root.dataset.theme = theme;
  root.toggleAttribute("data-muted", !sound);
  root.toggleAttribute("data-hide-arrows", hide_arrows);
  if (root.dataset.appearance !== appearance) root.dataset.appearance = appearance;
  for (const meta of /** @type {HTMLMetaElement[]} */ (all("meta[name=theme-color]"))) {
    const dark = appearance === "system" ? meta.media.includes("dark") : appearance === "dark";
    const background = BACKGROUNDS[dark ? "dark" : "light"];
    if (meta.content !== background) meta.content = background;
  }
}

/** @type {Set<string>} */
const shown = new Set();

/** The visible tab shows the server's notices. If it closes before they are read, the next page does. */
function showNotices() {
  const notices = document.hidden || !byId("notices") ? [] : journal.all("notice").filter(({ key }) => !shown.has(key));
  for (const { key, text, run, lost } of notices) {
    shown.add(key);
    const notice = notify(lost ? gettext("A run could not be saved. %(cause)s", { cause: text }) : text);
    const link = Object.assign(document.createElement("a"), { href: runUrl(run), textContent: gettext("Open it") });
    if (run) notice?.append(" ", link);
    if (run) notice?.classList.add("linked");
  }
  if (notices.length) setTimeout(() => store.swap(notices), READ_MS);
}

let shownFault = "";

function showStorageFault() {
  if (!store.fault || store.fault === shownFault || !journal.owners.length || !all("#stage, #title, #settings").length)
    return;
  shownFault = store.fault;
  const off = gettext("Offline saving is off: this browser's storage is blocked or full. You can still play online.");
  const damaged = gettext("Offline saving is off for earlier play: what this browser stored of it was damaged.");
  notify(store.fault === "off" ? off : damaged);
}

/** @type {Element | undefined} */
let reloadPrompt;
let checkedAfter = 0;

/** A sign-in proxy in front of the site can only be satisfied by loading a page through it. */
async function offerReload() {
  const { failures } = sender;
  if (!failures) reloadPrompt?.remove();
  const isDue = failures > 1 && failures !== checkedAfter && navigator.onLine && !reloadPrompt?.isConnected;
  checkedAfter = failures;
  if (!isDue || sender.problem !== "offline" || !(await isRedirected()) || !sender.failures) return;
  const prompt = notify(gettext("Reload to sign in again. Your moves are kept on this device."));
  // The service worker would answer for an open run's own page, and the proxy would never see the request.
  const href = navigator.serviceWorker?.controller ? "/" : location.pathname + location.search;
  prompt?.append(" ", Object.assign(document.createElement("a"), { href, textContent: gettext("Reload") }));
  prompt?.classList.add("linked");
  reloadPrompt = prompt ?? reloadPrompt;
}

onJournalChange(() => {
  offerReload();
  applyTheme();
  showNotices();
  showStorageFault();
});
// The worker and the tickets can wait until the page is ready to play.
addEventListener("load", () => {
  refreshBundle(!!byId("title"));
  import("../sync/service-worker.js").catch(ignoreLoadFailure);
});
// Chromium fires this once, perhaps long before the site offers to install.
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  Object.assign(window, { installPrompt: event });
  offerInstall();
});
