// The daemon's HTTP API.

export async function getState() {
  const response = await fetch("api/state", { signal: AbortSignal.timeout(3000) });
  if (!response.ok) throw new Error((await response.json()).error);
  return response.json();
}

export async function post(action, body = {}) {
  const response = await fetch(`api/sim/${action}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error((await response.json()).error);
}
