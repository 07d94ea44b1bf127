import { element, onSubmit, setText } from "../lib/dom.js";
import { request } from "../lib/server.js";
import { dealtGames, offerGames, offerLevels } from "../lib/words.js";

export function open({ ui, setup, signal }) {
  async function download({ count, seed, difficulty, ...rest }) {
    setText(ui.status, "Dealing…");
    const sheet = {
      ...rest,
      count: Number(count),
      seed: seed ? Number(seed) : null,
      difficulty: difficulty || null,
    };
    const href = URL.createObjectURL(await (await request("page/worksheet", sheet)).blob());
    element("a", { href, download: `fourfold-${rest.rules}.pdf` }).click();
    signal.addEventListener("abort", () => URL.revokeObjectURL(href));
    setText(ui.status, "The worksheet is in your downloads.");
  }

  offerGames(ui.form.elements.rules, dealtGames(setup));
  offerLevels(ui.form.elements.difficulty, setup);
  onSubmit(ui.form, (fields) => download(fields).catch((error) => setText(ui.status, error.message)));
}
