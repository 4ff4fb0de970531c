/** The share sheet and Copy, each shown only where the browser has it. */
import { all, byId } from "./dom.js";

export function offerSharing() {
  const text = /** @type {HTMLTextAreaElement} */ (byId("share-text"));
  const [sheet, copy] = all("[data-share]");
  text.onfocus = () => text.select();

  copy.hidden = !navigator.clipboard?.writeText;
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text.value);
      copy.textContent = "Copied";
    } catch {
      text.focus();
    }
  };

  if (!navigator.share || !sheet.hidden) return;
  sheet.hidden = false;
  // Fetched ahead, since a sheet must open straight from the tap.
  /** @type {File[]} */
  let files = [];
  picture().then((file) => {
    if (file && navigator.canShare?.({ files: [file] })) files = [file];
  });
  sheet.onclick = () => navigator.share({ text: text.value, ...(files.length ? { files } : {}) }).catch(() => {});
}

async function picture() {
  const address = byId("share-picture")?.getAttribute("href");
  const response = address ? await fetch(address).catch(() => null) : null;
  return response?.ok ? new File([await response.blob()], "twofold.png", { type: "image/png" }) : null;
}
