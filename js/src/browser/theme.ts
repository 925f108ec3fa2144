/** Keeps a page of our own in the device's theme, light or dark. */
export function followTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => document.body.setAttribute("data-theme", dark.matches ? "dark" : "light");
  dark.addEventListener("change", follow);
  follow();
}
