// Runs before the page is drawn, so that a chosen theme does not flash.
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
function applyTheme() {
  const chosen = localStorage.theme;
  const dark = chosen === "dark" || (chosen !== "light" && prefersDark.matches);
  document.documentElement.dataset.theme = dark ? "dark" : "light";
}
applyTheme();
prefersDark.onchange = applyTheme;

addEventListener("click", (event) => {
  const theme = event.target.dataset?.themeChoice;
  if (!theme) return;
  localStorage.theme = theme;
  applyTheme();
});

addEventListener("DOMContentLoaded", () => {
  const link = document.getElementById("last-seat");
  if (link && localStorage.seat) Object.assign(link, { href: localStorage.seat, hidden: false });
});
