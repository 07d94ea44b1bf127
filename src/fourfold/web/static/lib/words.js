// What games and operators are called on the page.
import { element } from "./dom.js";

export const SIGNS = {
  "+": { sign: "+", name: "plus" },
  "-": { sign: "−", name: "minus" },
  "*": { sign: "×", name: "times" },
  "/": { sign: "÷", name: "divided by" },
  neg: { sign: "−", name: "negative" },
  sqrt: { sign: "√", name: "square root" },
  gamma: { sign: "Γ", name: "gamma" },
  root: { sign: "ⁿ√", name: "root" },
};
const TITLES = { 24: "24 game", make10: "Make 10", "four-fours": "Four fours", year: "Year game" };

export const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
export const gameTitle = (game) => TITLES[game] ?? capitalised(game);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const withSigns = (ascii) =>
  ascii.replaceAll(" * ", " × ").replaceAll(" / ", " ÷ ").replaceAll("-", "−").replaceAll("sqrt", "√");
export const dealtGames = (setup) => Object.keys(setup.games).filter((game) => setup.games[game].dealt);

export function offerGames(select, games) {
  select.append(...games.map((game) => element("option", { value: game }, gameTitle(game))));
}

export function offerLevels(select, setup) {
  select.append(
    ...["", ...setup.levels].map((level) =>
      element("option", { value: level }, capitalised(level || "mixed")),
    ),
  );
}
