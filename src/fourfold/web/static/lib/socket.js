// The line to a room. It reconnects by itself, with the token that holds this screen's seats.
import { load, save } from "./storage.js";

const REFUSED = 4000; // Close codes from here up are final.
const REMEMBERED = 10;

export function connect(code, signal, { onView, onRefusal, onLost, onEnd }) {
  const url = new URL(`page/rooms/${encodeURIComponent(code)}`, location.href.replace(/^http/, "ws"));
  let socket;
  let failures = 0;

  function dial() {
    if (signal.aborted) return;
    socket = new WebSocket(url);
    socket.onopen = () => {
      // A reload keeps its history entry. A tab that was closed and opened again has only the storage.
      const own = history.state?.token;
      send({ token: own ?? load().seats.find((seat) => seat.code === code)?.token, new_tab: !own });
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      failures = 0;
      if (signal.aborted) return;
      if (message.type === "welcome") history.replaceState({ token: message.token }, "");
      else if (message.type === "refused") onRefusal(message.message);
      else show(message);
    };
    socket.onclose = ({ code, reason }) => {
      if (signal.aborted) return;
      if (code >= REFUSED) return onEnd(reason);
      onLost();
      setTimeout(dial, Math.min(250 * 2 ** failures++, 4000));
    };
  }

  function show(view) {
    const { token } = history.state;
    if (view.mine.length && !load().seats.some((seat) => seat.token === token)) {
      save((saved) => (saved.seats = [{ code, token }, ...saved.seats].slice(0, REMEMBERED)));
    }
    onView(view);
  }

  function send(message) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  dial();
  signal.addEventListener("abort", () => socket.close());
  return send;
}
