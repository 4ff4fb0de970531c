/** The buttons that start or continue a guided game, with or without the server. */

import { byId, notifyFailure, setHiddenField, setVisible } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { handlers } from "../site/forms.js";
import { isOfflinePage, journal, onJournalChange, sender } from "../sync/device.js";
import { latestGuided, startGuided } from "../sync/guided-runs.js";
import { positionOf } from "../sync/journal.js";
import { runUrl } from "../sync/requests.js";
import { goToNewRun, worksOffline } from "../sync/service-worker.js";

handlers.push(async (form) => {
  if (!form.closest(".guided-starts")) return false;
  const corner = document.querySelector("[data-corner]")?.getAttribute("data-corner") || form.corner.value;
  setHiddenField(form, "corner", corner);
  const id = worksOffline() && startGuided(journal, Number(form.tile.value), corner);
  if (id) return goToNewRun(runUrl(id));
  const isUnreachable = !navigator.onLine || (isOfflinePage && sender.failures > 0);
  if (isUnreachable) notifyFailure(gettext("That game cannot start until the server is back."));
  return isUnreachable;
});

/** This device may know of a later game than the server did, or that the server's has ended. @param {HTMLElement} link */
function offerLatest(link) {
  const entry = latestGuided(journal);
  if (!entry || entry.truth.began < Date.parse(link.dataset.began ?? "")) return;
  link.setAttribute("href", runUrl(entry.truth.id));
  setVisible(link, positionOf(entry).phase !== "ended");
}

if (byId("continue-guided")) onJournalChange(() => offerLatest(byId("continue-guided")));
