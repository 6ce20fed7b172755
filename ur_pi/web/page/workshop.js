// The Workshop view: what the sensors see, the LEDs, the doctor, and under the simulator, pins and faults.

import { download, get, post } from "./api.js";
import { attempt, element, html, onChange, setText } from "./dom.js";
import { showLights } from "./lights.js";
import { mapSquares } from "./squares.js";
import { capital } from "./words.js";

const FAULTS = { closed: "is stuck closed", open: "is stuck open", chatter: "chatters" };

const ask = (path, body) => attempt(() => post(path, body));

const showSwitches = onChange((squares, others, closed, chatter) => {
  const tile = (name) => {
    const isClosed = closed.includes(name);
    const label = `${name}: ${isClosed ? "closed" : "open"}${chatter[name] ? `, chatter ${chatter[name]}` : ""}`;
    return html("span", { class: `switch${isClosed ? " closed" : ""}`, role: "img", "aria-label": label },
      name, Boolean(chatter[name]) && html("small", {}, chatter[name]));
  };
  mapSquares(element("reeds"), squares, tile);
  element("other-switches").replaceChildren(...others.map(tile));
});

const showChain = onChange((lights) => {
  element("chain").replaceChildren(...lights.map((light) =>
    html("span", {}, html("span", { class: "socket" }, html("span", { class: "glow", "data-light": light })), light.replace("-", " "))));
});

const offerSwitches = onChange((names) => {
  element("break").elements.switch.replaceChildren(...names.map((name) => html("option", {}, name)));
});

const showCable = onChange((unplugged) => {
  element("unplugged").checked = unplugged;
});

const showFaults = onChange((broken) => {
  element("broken").replaceChildren(...Object.entries(broken).map(([name, fault]) => {
    const onclick = () => ask("sim/fault", { switch: name, fault: null });
    return html("li", {}, `${name} ${FAULTS[fault]}`, html("button", { class: "quiet", "aria-label": `Mend ${name}`, onclick }, "Mend"));
  }));
});

const showPins = onChange((pins) => {
  element("pins").replaceChildren(...pins.map(({ gpio, header, signal, high }) => html("tr", {},
    ...[gpio, header, signal].map((cell) => html("td", {}, cell)),
    html("td", {}, html("span", { class: `switch${high ? " closed" : ""}` }, high ? "high" : "low")))));
});

export function show(state, onlyLights) {
  const { workshop, setup, sim } = state;
  showChain(Object.keys(state.lights));
  showLights(element("chain"), state);
  if (onlyLights) return;
  setText("board-says", state.message);
  element("faults").hidden = !sim;
  element("pins-card").hidden = !workshop?.pins?.length;
  if (!workshop) return;
  showSwitches(setup.squares, workshop.others, workshop.closed, workshop.chatter);
  if (!sim) return;
  offerSwitches([...setup.squares, ...workshop.others]);
  showCable(sim.unplugged);
  showFaults(sim.broken);
  showPins(workshop.pins);
}

function finding({ check, status, found, cure }) {
  return html("li", {},
    html("span", {}, html("b", {}, capital(check)), html("small", {}, found), Boolean(cure) && html("small", { class: "cure" }, cure)),
    html("span", { class: `status ${status}` }, status));
}

// Keeps a slow request from being sent twice.
function whileBusy(id, action) {
  element(id).addEventListener("click", async ({ currentTarget: button }) => {
    if (button.getAttribute("aria-disabled") === "true") return;
    button.setAttribute("aria-disabled", true);
    await attempt(action);
    button.removeAttribute("aria-disabled");
  });
}

whileBusy("examine", async () => element("findings").replaceChildren(...(await get("doctor")).findings.map(finding)));
whileBusy("save-report", () => download("report"));
whileBusy("bump", () => post("sim/bump"));
whileBusy("test-leds", () => post("test-leds"));
element("unplugged").addEventListener("change", async ({ target }) => {
  const unplugged = target.checked;
  if (!(await ask("sim/cable", { unplugged }))) target.checked = !unplugged;
});
element("break").addEventListener("submit", (event) => {
  event.preventDefault();
  ask("sim/fault", Object.fromEntries(new FormData(event.target)));
});
