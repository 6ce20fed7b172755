// The daemon's HTTP API. A failure throws an Error whose message can be shown as it is.

async function ask(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("The board did not answer.");
  });
  if (response.ok) return response;
  const reason = await response.json().then((body) => body.error, () => response.statusText);
  throw new Error(reason);
}

async function send(path, type, body) {
  return (await ask(path, { method: "POST", headers: { "Content-Type": type }, body })).json();
}

export const get = async (path) => (await ask(path)).json();
export const post = (path, body = {}) => send(path, "application/json", JSON.stringify(body));
export const upload = (path, file) => send(path, "application/octet-stream", file);

// A plain link would leave the page for the error's JSON if the request failed.
export async function download(path) {
  const response = await ask(path);
  const name = /filename="(.*)"/.exec(response.headers.get("Content-Disposition"))[1];
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(await response.blob()), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
