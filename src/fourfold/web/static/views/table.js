// Open a table, or join one by its code. views/room.js takes over from there.
import { onSubmit, setText } from "../lib/dom.js";
import { ask } from "../lib/server.js";
import { dealtGames, offerGames, offerLevels } from "../lib/words.js";

export function open({ ui, setup }) {
  const enter = (code) => (location.hash = `#table?room=${code.replace(/[^a-z0-9]/gi, "").toUpperCase()}`);
  offerGames(ui.create.elements.game, dealtGames(setup));
  offerLevels(ui.create.elements.level, setup);
  onSubmit(ui.join, ({ code }) => enter(code));
  onSubmit(ui.create, (settings) =>
    ask("page/rooms", { ...settings, level: settings.level || null }).then(
      ({ code }) => enter(code),
      (error) => setText(ui.problem, error.message),
    ),
  );
}
