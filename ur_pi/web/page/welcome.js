// Before a game's first throw, the simulator asks who plays.

import { post } from "./api.js";
import { attempt, element } from "./dom.js";

let computer;

export const hasBegun = (state) => state.turns.length > 0 || state.throw !== null;

export function showWelcome(state, hasHands) {
  computer = state.choices.computer;
  element("welcome").hidden = !hasHands || hasBegun(state);
  element("two-players").setAttribute("aria-pressed", computer === "nobody");
  element("one-player").setAttribute("aria-pressed", computer !== "nobody");
}

const choose = (side) => attempt(() => post("choose", { computer: side }));
element("two-players").addEventListener("click", () => choose("nobody"));
element("one-player").addEventListener("click", () => choose(computer === "nobody" ? "dark" : computer));
