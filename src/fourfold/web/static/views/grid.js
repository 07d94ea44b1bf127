// Four fours and the year game: a grid to fill in over days.
import { element, onSubmit, setText, showNote } from "../lib/dom.js";
import { ask, refusal } from "../lib/server.js";
import { load, save } from "../lib/storage.js";
import { offerGames } from "../lib/words.js";

const SQUARES = 101;
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -10, ArrowDown: 10 };

export function open({ ui, params, setup }) {
  const { game, year } = ui.settings.elements;
  let grid, key, square, hints;
  const answers = () => load().grids[key] ?? {};
  const fail = (error) => showNote(ui.note, refusal(error));

  function showGrid() {
    if (!year.reportValidity()) return;
    const digits = game.value === "year" ? year.value : "4444";
    grid = { game: game.value, year: Number(year.value) };
    key = `${game.value} ${digits}`;
    history.replaceState(
      null,
      "",
      `#grid?game=${game.value}${game.value === "year" ? `&year=${year.value}` : ""}`,
    );
    ui.yearField.hidden = game.value !== "year";
    ui.digits.replaceChildren(
      ...[...digits].map((value) => element("button", { className: "tile", value }, value)),
    );
    setText(ui.rules, setup.games[game.value].words);
    select(nextEmpty(0));
  }

  function nextEmpty(from) {
    const filled = answers();
    return (
      Array.from({ length: SQUARES }, (_, step) => (from + step) % SQUARES).find((n) => !filled[n]) ?? from
    );
  }

  function select(chosen, note) {
    const filled = answers();
    square = chosen;
    hints = 0;
    [...ui.squares.children].forEach((button, n) => {
      button.classList.toggle("filled", n in filled);
      button.ariaLabel = n in filled ? `${n}, filled` : null;
      button.title = filled[n] ?? "";
      button.ariaPressed = String(n === square);
      button.tabIndex = n === square ? 0 : -1;
    });
    setText(ui.square, String(square));
    setText(ui.filled, `${Object.keys(filled).length} of ${SQUARES}`);
    showNote(
      ui.note,
      note ?? (square in filled ? { tone: "plain", text: `You found ${filled[square]}` } : null),
    );
  }

  async function enter({ text }) {
    const asked = key;
    const entry = await ask("page/grid/entry", { ...grid, text });
    if (entry.square === null) return showNote(ui.note, entry.note);
    save((saved) => ((saved.grids[asked] ??= {})[entry.square] = entry.text));
    ui.form.reset();
    select(nextEmpty(square), entry.note);
  }

  function type({ target }) {
    if (!target.value) return;
    ui.answer.setRangeText(target.value, ui.answer.selectionStart, ui.answer.selectionEnd, "end");
  }

  offerGames(game, ["four-fours", "year"]);
  game.value = params.get("game") === "year" ? "year" : "four-fours";
  year.value = /^[1-9]\d{3}$/.test(params.get("year")) ? params.get("year") : new Date().getFullYear();
  ui.squares.append(
    ...Array.from({ length: SQUARES }, (_, n) => element("button", { onclick: () => select(n) }, String(n))),
  );
  ui.squares.onkeydown = (event) => {
    const next = ui.squares.children[square + ARROWS[event.key]];
    if (!next) return;
    event.preventDefault();
    next.click();
    next.focus();
  };
  ui.digits.onclick = ui.keypad.onclick = type;
  ui.erase.onclick = () => {
    const { selectionStart: start, selectionEnd: end } = ui.answer;
    ui.answer.setRangeText("", start === end ? Math.max(start - 1, 0) : start, end, "end");
  };
  ui.hint.onclick = () =>
    ask("page/grid/hint", { ...grid, square, grade: ++hints }).then((note) => showNote(ui.note, note), fail);
  ui.settings.onchange = showGrid;
  onSubmit(ui.settings, showGrid);
  onSubmit(ui.form, (fields) => enter(fields).catch(fail));
  showGrid();
}
