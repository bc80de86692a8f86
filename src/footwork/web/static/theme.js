// Runs before the page is drawn, so that a chosen theme does not flash.
document.documentElement.dataset.theme = localStorage.theme ?? "automatic";

addEventListener("click", (event) => {
  const theme = event.target.dataset?.themeChoice;
  if (theme) document.documentElement.dataset.theme = localStorage.theme = theme;
});

addEventListener("DOMContentLoaded", () => {
  const link = document.getElementById("last-seat");
  if (link && localStorage.seat) Object.assign(link, { href: localStorage.seat, hidden: false });
});
