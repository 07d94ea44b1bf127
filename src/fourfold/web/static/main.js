// Shows the view that the address names: `#table?room=BCDFG` is views/table.html, run by views/table.js.
import { element, parts } from "./lib/dom.js";
import { ask, fetchText } from "./lib/server.js";
import { load, save } from "./lib/storage.js";

const TITLES = { play: "Play", table: "Table", grid: "Grid", solver: "Solver", sheet: "Worksheet" };
const main = document.querySelector("main");
const themeButton = document.querySelector("#theme");
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let leaving = new AbortController();

async function showView() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [wanted, query] = location.hash.slice(1).split("?");
  const params = new URLSearchParams(query);
  const tab = Object.hasOwn(TITLES, wanted) ? wanted : "play";
  const view = tab === "table" && params.has("room") ? "room" : tab;
  document.title = `${TITLES[tab]} · fourfold`;
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.hash === `#${tab}` ? "page" : null;
  try {
    const [markup, module, setup] = await Promise.all([
      fetchText(`static/views/${view}.html`),
      import(`./views/${view}.js`),
      ask("page/setup"),
    ]);
    if (signal.aborted) return;
    main.innerHTML = markup; // the package's own file; whatever people type goes in as text
    main.dataset.view = view;
    module.open({ ui: parts(main), params, setup, signal });
  } catch (error) {
    main.replaceChildren(element("p", { className: "panel problem", role: "alert" }, error.message));
  }
}

function showTheme(theme = load().theme ?? (prefersDark.matches ? "dark" : "light")) {
  document.documentElement.dataset.theme = theme;
  themeButton.ariaPressed = String(theme === "dark");
}

themeButton.addEventListener("click", () => {
  save((saved) => (saved.theme = themeButton.ariaPressed === "true" ? "light" : "dark"));
  showTheme();
});
prefersDark.addEventListener("change", () => showTheme());
addEventListener("hashchange", async () => {
  await showView();
  if (!main.contains(document.activeElement)) main.focus({ preventScroll: true });
  scrollTo(0, 0);
});
showTheme();
showView();
