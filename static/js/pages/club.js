/** A club's day asks for news only while someone can see it, and is not busy selecting its text. */
document.addEventListener("htmx:confirm", (event) => {
  const selecting = document.hasFocus() && document.activeElement?.id === "share-text";
  if (document.hidden || selecting) event.preventDefault();
});
