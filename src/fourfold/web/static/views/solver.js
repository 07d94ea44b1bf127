// The solver, on the public API.
import { element, onSubmit, setText } from "../lib/dom.js";
import { ask } from "../lib/server.js";
import { drawTree } from "../lib/tree.js";
import { counted, offerGames, withSigns } from "../lib/words.js";

const MOST = 50;

export function open({ ui, setup }) {
  const fields = ui.form.elements;
  const changeable = [...ui.changes.querySelectorAll("[name]")];
  const reading = (field) => (field.type === "checkbox" ? "checked" : "value");
  let latest = null;
  let presetRules;

  const chosenRules = () =>
    Object.fromEntries(changeable.map((field) => [field.name, field[reading(field)]]));

  function showPreset() {
    const { rules } = setup.games[fields.preset.value];
    for (const field of changeable)
      field[reading(field)] = field.name === "operators" ? rules.operators.join(" ") : rules[field.name];
    fields.target.placeholder = rules.target ?? "";
    fields.target.required = rules.target === null;
    presetRules = JSON.stringify(chosenRules());
  }

  async function solve(request) {
    latest = request;
    setText(ui.status, "Searching…");
    if (request.count === 1) ui.result.hidden = true;
    try {
      const solved = await ask("api/solve", request);
      if (latest === request) show(solved, request);
    } catch (error) {
      if (latest === request) setText(ui.status, error.message);
    }
  }

  function show({ numbers, target, solutions, nearest, bounds }, { count, rules }) {
    const none = bounds
      ? `No way to make ${target} was found within the bounds: ${bounds}`
      : `${target} cannot be made.`;
    const joined = numbers.length === 1 && /^\d{4,}$/.test(numbers[0]) && rules.use !== "fewest";
    if (joined && !solutions.length) {
      const apart = [...String(numbers[0])].join(" ");
      setText(ui.status, `${none} ${numbers[0]} is read as one number. For its digits, write ${apart}.`);
      ui.result.hidden = true;
      return;
    }
    const found = `${solutions.length === MOST ? "The first " : ""}${counted(solutions.length, "distinct solution")}.`;
    const best = solutions[0] ?? nearest;
    setText(
      ui.status,
      !solutions.length
        ? `${none}${nearest ? ` The nearest is ${nearest.value}.` : ""}`
        : count > 1
          ? found
          : "Solved.",
    );
    ui.result.hidden = !best;
    if (!best) return;
    showSolution(best);
    const choice = (way) =>
      element("li", {}, element("button", { onclick: () => showSolution(way) }, way.unicode));
    ui.ways.replaceChildren(...(solutions.length > 1 ? solutions.map(choice) : []));
    ui.more.hidden = count > 1 || !solutions.length;
    const { dealt, rules: own } = setup.games[rules.preset];
    ui.play.hidden = !(
      solutions.length &&
      dealt &&
      numbers.length === own.size &&
      JSON.stringify(chosenRules()) === presetRules
    );
    ui.play.href = `#play?game=${rules.preset}&numbers=${numbers}&target=${target}`;
  }

  function showSolution({ unicode, value, steps, tree }) {
    setText(ui.answer, `${unicode} =\u00a0${value}`);
    ui.steps.replaceChildren(...steps.map((step) => element("li", {}, withSigns(step))));
    ui.tree.replaceChildren(drawTree(tree, `The tree of ${unicode}`));
  }

  offerGames(fields.preset, Object.keys(setup.games));
  fields.preset.onchange = showPreset;
  ui.more.onclick = () => solve({ ...latest, count: MOST });
  onSubmit(ui.form, ({ numbers, target, preset }) =>
    solve({ numbers, target: target.trim() || null, rules: { preset, ...chosenRules() }, count: 1 }),
  );
  showPreset();
}
