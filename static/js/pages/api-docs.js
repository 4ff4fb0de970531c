/** Swagger UI turns dark by a class alone, so "Like my device" takes a script. It runs before the first paint. */
if (document.documentElement.dataset.appearance === "system") {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
  dark.addEventListener("change", follow);
  follow();
}
