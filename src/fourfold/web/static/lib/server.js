/** The server's response. Whatever goes wrong is thrown with a message fit to show. */
export async function request(path, body) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(path, body && post).catch(() => {
    throw new Error("The server cannot be reached. Is fourfold serve still running?");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({ message: `The server failed (${response.status}).` }));
  throw new Error(problem.message[0].toUpperCase() + problem.message.slice(1));
}

export const ask = async (path, body) => (await request(path, body)).json();
export const fetchText = async (path) => (await request(path)).text();
export const refusal = (error) => ({ tone: "refused", text: error.message });

/** A link to this page that other devices can follow, if any can. */
export const linkTo = (setup, hash) => new URL(hash, setup.sharedUrl ?? location.href).href;
