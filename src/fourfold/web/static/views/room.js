// A table: its lobby, its cards and its result, each drawn from the server's latest view.
import { element, isTyping, onKey, onSubmit, setText } from "../lib/dom.js";
import { Felt } from "../lib/felt.js";
import { linkTo } from "../lib/server.js";
import { connect } from "../lib/socket.js";
import { counted, gameTitle } from "../lib/words.js";

const SEATS = 4;
const SLAP_KEYS = ["q", "p", "z", "m"]; // the corners of a keyboard, as the pads are of the screen

export function open({ ui, params, setup, signal }) {
  const code = params.get("room").toUpperCase() || "?";
  let view = null;
  const felt = new Felt(ui.felt, signal, (move) => play(holder(), move));
  const send = connect(code, signal, {
    onView: show,
    onRefusal: (message) => setText(ui.problem, message),
    onLost: () => setText(ui.problem, "The connection is lost. Trying again…"),
    onEnd(reason) {
      setText(ui.problem, reason);
      ui.lobby.hidden = ui.game.hidden = ui.over.hidden = true;
      ui.ended.hidden = false;
    },
  });

  const holder = () => view.seats[view.holder]?.name;
  const isMine = (name) => view.mine.includes(name);
  const mayRace = (seat) => view.phase === "open" && isMine(seat.name) && !seat.locked;
  const answering = () => view.phase === "answering" && isMine(holder());
  const play = (name, move) => send({ type: "play", name, place: view.place, move });
  const slap = (seat) => seat && mayRace(seat) && play(seat.name, "slap");
  const slapAlone = () => view.mine.length === 1 && slap(view.seats.find(mayRace));

  function show(next) {
    const before = view;
    view = next;
    setText(ui.problem, "");
    ui.lobby.hidden = view.phase !== "lobby";
    ui.over.hidden = view.phase !== "over";
    ui.game.hidden = !ui.lobby.hidden || !ui.over.hidden;
    if (view.phase === "lobby") showLobby(before);
    else if (view.phase === "over") showResult(before);
    else showGame(before);
  }

  function showLobby(before) {
    const { game, cards, seconds, seats, mine } = view;
    setText(ui.summary, `${gameTitle(game)} · ${counted(cards, "card")} · ${seconds} s to answer`);
    const free = Array.from({ length: SEATS - seats.length }, () =>
      element("li", { className: "free" }, "Empty seat"),
    );
    ui.seated.replaceChildren(...seats.map(lobbySeat), ...free);
    ui.name.placeholder = mine.length ? "Next player here" : "Your name";
    ui.sit.hidden = ui.computer.hidden = !free.length;
    ui.start.disabled = seats.length < 2;
    if (mine.length > before?.mine.length) ui.sit.reset();
    if (before?.phase === "lobby") return;
    setText(ui.code, code);
    ui.qr.hidden = !setup.sharedUrl;
    if (setup.sharedUrl) ui.qr.src = `page/rooms/${code}/qr.svg`;
    const alone =
      "Only this computer can reach the table. For phones to join, run fourfold serve --host 0.0.0.0";
    setText(ui.link, setup.sharedUrl ? linkTo(setup, `#table?room=${code}`) : alone);
  }

  function lobbySeat(seat, place) {
    const row = seatRow(
      seat,
      place,
      seat.computer ? "computer" : seat.away ? "away" : isMine(seat.name) ? "on this screen" : "",
    );
    const onclick = () => send({ type: "stand", name: seat.name });
    if (seat.computer || seat.away || isMine(seat.name)) {
      row.append(element("button", { className: "quiet", ariaLabel: `Remove ${seat.name}`, onclick }, "✕"));
    }
    return row;
  }

  function showGame(before) {
    const { phase, seats, mine } = view;
    const fresh = before?.place !== view.place || ["lobby", "over", undefined].includes(before?.phase);
    const newTurn = fresh || before.phase !== phase || before.holder !== view.holder;
    if (fresh) {
      felt.lay(setup.games[view.game].rules.size, setup.games[view.game].tileOperators);
      ui.pads.replaceChildren(...seats.map((_, place) => makePad(place)));
    }
    ui.game.classList.toggle("shared", mine.length > 1);
    seats.forEach(showPad);
    felt.showCard(view.card);
    felt.ui.controls.hidden = !answering();
    felt.showBoard(view.board ?? [], answering());
    felt.showNote(
      view.note ?? { tone: "plain", text: phase === "answering" ? `${holder()} slapped first.` : "" },
    );
    if (view.note) felt.clearPicks();
    if (!view.note && (newTurn || JSON.stringify(before.board) !== JSON.stringify(view.board)))
      felt.ui.answer.value = "";
    if (view.secondsLeft === null) felt.stopClock();
    else felt.startClock(view.secondsLeft);
    ui.waiting.hidden = answering();
    ui.slap.hidden = mine.length !== 1 || !seats.some(mayRace);
    setText(ui.doing, ui.slap.hidden ? doing() : "");
    setText(ui.progress, `Card ${view.place + 1} of ${view.cards} · ${code}`);
    ui.undo.disabled = !answering();
    ui.pass.disabled = !answering() && !seats.some(mayRace);
    setText(ui.pass, mine.length > 1 && !answering() ? "We all pass" : "Pass");
    if (newTurn && answering()) felt.focus();
  }

  function doing() {
    if (view.phase === "ready") return "Get ready…";
    if (view.phase === "answering") return `${holder()} is answering…`;
    if (view.phase === "shown")
      return view.holder === null ? "No points" : `+${view.card.dots} for ${holder()}`;
    if (view.seats.some(mayRace)) return "Slap your corner!";
    return view.mine.length ? "Wait for the next card" : "Who sees it first?";
  }

  function makePad(place) {
    const pad = element("button", { className: `pad seat-${place}` });
    pad.append(
      element("kbd", { ariaHidden: "true" }, SLAP_KEYS[place].toUpperCase()),
      element("bdi"),
      element("small"),
      element("b"),
    );
    pad.onpointerdown = pad.onclick = () => slap(view.seats[place]); // Two fingers at once make no click.
    return pad;
  }

  function showPad(seat, place) {
    const pad = ui.pads.children[place];
    const [, name, state, score] = pad.children;
    const kind = seat.computer ? "computer" : view.mine.length === 1 && isMine(seat.name) ? "you" : "";
    setText(name, seat.name);
    setText(state, seat.away ? "away" : seat.locked ? "locked out" : kind);
    setText(score, String(seat.score));
    pad.ariaDisabled = String(!mayRace(seat));
    pad.classList.toggle("mine", isMine(seat.name));
    pad.classList.toggle("out", seat.locked || seat.away);
    pad.classList.toggle("holder", place === view.holder);
  }

  function showResult(before) {
    felt.stopClock();
    setText(
      ui.winner,
      view.winners.length > 1 ? `A tie: ${view.winners.join(" and ")}` : `${view.winners[0]} wins!`,
    );
    const ranked = view.seats.map((seat, place) => [seat, place]).sort(([a], [b]) => b.score - a.score);
    ui.standings.replaceChildren(
      ...ranked.map(([seat, place]) => seatRow(seat, place, counted(seat.score, "point"))),
    );
    if (before?.phase !== "over") ui.winner.focus();
  }

  onSubmit(ui.sit, ({ name }) => send({ type: "sit", name }));
  for (const type of ["computer", "start", "again"]) ui[type].onclick = () => send({ type });
  ui.slap.onpointerdown = ui.slap.onclick = slapAlone;
  // Or the finger that slapped would go on to tap whatever has appeared beneath it.
  ui.slap.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  ui.undo.onclick = () => play(holder(), "undo");
  ui.pass.onclick = () => {
    for (const name of answering() ? [holder()] : view.mine) play(name, "pass");
  };
  onKey(signal, (key, event) => {
    if (ui.game.hidden) return false;
    // On a shared keyboard the slower slaps are swallowed too, or they would land in the winner's answer.
    if (SLAP_KEYS.includes(key) && (view.mine.length > 1 || !isTyping(event))) {
      if (!event.repeat) slap(view.seats[SLAP_KEYS.indexOf(key)]);
      return true;
    }
    if (key !== " " || ui.slap.hidden || event.target === ui.pass) return false;
    if (!event.repeat) slapAlone();
    return true;
  });
}

function seatRow(seat, place, remark) {
  return element(
    "li",
    { className: `seat-${place}` },
    element("bdi", {}, seat.name),
    element("small", {}, remark),
  );
}
