/**
 * Back and Forward for the element marked `data-history`, whose links htmx swaps in place. It needs an id and
 * `hx-sync="this:replace"`, so that the newest request cancels any other and the screen ends as the address says.
 * htmx by itself reloads, and a second Back during that reload leaves the two apart.
 */
const region = /** @type {HTMLElement} */ (document.querySelector("[data-history]"));
const address = () => location.pathname + location.search;
let wanted = address();

function restore() {
  const request = {
    source: region,
    target: region,
    swap: "innerHTML",
    select: `#${region.id} > *`,
    headers: { "HX-History-Restore-Request": "true" },
  };
  htmx.ajax("GET", wanted, request).catch(() => {}); // It rejects when a newer request takes over.
}

document.addEventListener("htmx:pushedIntoHistory", () => {
  wanted = address();
});

for (const name of ["htmx:responseError", "htmx:sendError"]) {
  // The address has already changed, so the old rows must not stay under it.
  region.addEventListener(name, ({ target }) => target === region && location.reload());
}

addEventListener(
  "popstate",
  (event) => {
    event.stopImmediatePropagation();
    if (address() === wanted) return; // Only the fragment differs.
    wanted = address();
    restore();
  },
  { capture: true },
);

export {};
