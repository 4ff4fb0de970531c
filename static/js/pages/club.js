/** A club's Daily page polls only while it is visible and its share text is not being selected. */
document.addEventListener("htmx:confirm", (event) => {
  const selecting = document.hasFocus() && document.activeElement?.id === "share-text";
  if (document.hidden || selecting) event.preventDefault();
});
