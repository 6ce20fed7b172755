// Keeps the page in step with the daemon.

import { getState } from "./api.js";
import { Board, asSeen } from "./board.js";
import { Hand } from "./hand.js";
import { listen } from "./input.js";

const POLL_MS = 40;
const RETRY_MS = 1000;

const element = (id) => document.getElementById(id);
const hand = new Hand(refresh, (problem) => setText("problem", problem));
let current = null;
let asked = 0;
let drawn = 0;

// Writing the same text again would make a screen reader say it again.
function setText(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

const canPlay = (state) => Boolean(state.sim) && !state.sim.demo;

function build(state) {
  const board = new Board(element("board"), state);
  const { dice } = state.setup;
  for (const { group, name } of board.places.values()) {
    group.setAttribute("role", canPlay(state) ? "button" : "img");
    if (canPlay(state)) group.setAttribute("tabindex", name === "light-start" ? 0 : -1);
  }
  const dieLights = Object.keys(state.lights).filter((light) => light.startsWith("die-")).sort();
  element("dice").replaceChildren(...dieLights.map((id) => Object.assign(document.createElement("span"), { id })));
  element("coins").hidden = element("shake").hidden = dice !== "coins";
  element("keys").hidden = dice !== "keys";
  element("roll").hidden = dice === "keys";
  element("buzzer").hidden = !state.sim;
  document.body.classList.toggle("playing", canPlay(state));
  const kind = !state.sim ? "live board" : state.sim.demo ? "demonstration" : "simulated board";
  setText("setup", `${state.rules} rules · dice: ${dice} · ${kind}`);
  return board;
}

function draw(state) {
  const shape = JSON.stringify([state.rules, state.setup, Object.keys(state.lights), state.sim?.demo]);
  const board = shape === current?.shape ? current.board : build(state);
  current = { shape, board, state };
  board.draw(state);
  setText("sentence", state.message);
  setText("tidy", state.winner ? "Clear the board" : "Put pieces back");
  for (const die of element("dice").children) die.style.background = asSeen(state.lights[die.id], state.setup);
  state.sim?.coins.forEach((marked, index) => element("coins").children[index].setAttribute("aria-pressed", marked));
  element("buzzer").classList.toggle("on", Boolean(state.sim?.buzzing));
  document.body.classList.remove("stale");
}

async function refresh() {
  const number = ++asked;
  const state = await getState();
  if (number > drawn) {
    drawn = number;
    draw(state);
  }
  return state;
}

async function poll() {
  let wait = document.hidden ? RETRY_MS : POLL_MS;
  try {
    await refresh();
  } catch {
    document.body.classList.add("stale");
    setText("sentence", "The board is not answering. Start ur-pi again, and this page will find it.");
    wait = RETRY_MS;
  }
  setTimeout(poll, wait);
}

function addButton(parent, text, label, action) {
  const button = Object.assign(document.createElement("button"), { textContent: text, ariaLabel: label });
  button.addEventListener("click", action);
  element(parent).append(button);
}

for (const index of [0, 1, 2, 3]) addButton("coins", "", `Coin ${index + 1} marked`, () => hand.turnCoin(index));
for (const key of "01234") {
  addButton("keys", key, `Key ${key}`, (event) => (event.shiftKey ? hand.correct(key) : hand.throwWith(key)));
}
element("roll").addEventListener("click", () => hand.throwWith("roll"));
element("undo").addEventListener("click", () => hand.press("undo"));
element("menu").addEventListener("click", () => hand.press("menu"));
element("shake").addEventListener("click", () => hand.shake());
element("tidy").addEventListener("click", () => hand.tidy());
listen(element("board"), hand, () => (current && canPlay(current.state) ? current : null));
poll();
