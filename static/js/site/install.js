/** The offer to install the site, made once, after a finished Daily. */

import { all, byId, setVisible } from "../lib/dom.js";
import { journal, settings } from "../sync/device.js";
import { changeSettings } from "../sync/offline-bundle.js";

export function offerInstall() {
  const offer = byId("install");
  const { installPrompt } = /** @type {{installPrompt?: {prompt(): void}}} */ (window);
  // Safari has no prompt for a page to show, only an item in its Share menu.
  const byMenu = "standalone" in navigator && navigator.maxTouchPoints > 0;
  const installed = matchMedia("(display-mode: standalone)").matches;
  if (!offer?.hidden || installed || settings().install_offered || !(installPrompt || byMenu)) return;
  setVisible(offer, true);
  setVisible(byId("install-now"), installPrompt);
  setVisible(byId("install-by-menu"), !installPrompt);
  changeSettings(journal, { install_offered: true });
  byId("install-now").addEventListener("click", () => {
    installPrompt?.prompt();
    navigator.storage?.persist?.();
  });
  for (const button of all("button", offer)) button.addEventListener("click", () => offer.remove());
}
