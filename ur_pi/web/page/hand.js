// What the player can have the virtual hand do. Actions run one at a time, each on the state that the last one left.

import * as api from "./api.js";
import { attempt, report } from "./dom.js";
import { piecesAt, placeOf } from "./layout.js";

const post = (action, body) => api.post(`sim/${action}`, body);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const toss = () => [...crypto.getRandomValues(new Uint8Array(4))].map((byte) => byte % 2 === 1);

class Hand {
  constructor() {
    this.queue = Promise.resolve();
    this.liftedFrom = null;
    this.carrying = false;
    this.thrownAt = -Infinity;
    this.movedSinceThrow = false;
  }

  do(action) {
    // The pushed state may be a moment behind the last action.
    this.queue = this.queue.then(() => attempt(async () => action(await api.get("state"))));
  }

  async move(action, body) {
    await post(action, body);
    this.movedSinceThrow = true;
  }

  click(place) {
    this.do(async (state) => {
      if (state.sim.held) return this.putDown(state, place);
      const moves = state.phase === "choosing" ? state.accepted.filter((move) => placeOf(move.to, state.turn) === place) : [];
      if (moves.length > 1) return report("Two pieces can go there. Pick up the one that you mean.");
      return moves.length ? this.move("move", { from: moves[0].from }) : this.pickUp(state, place);
    });
  }

  lift(place) {
    this.do((state) => this.pickUp(state, place));
  }

  put(place) {
    this.do((state) => this.putDown(state, place ?? this.liftedFrom ?? `${state.sim.held}-start`));
  }

  async pickUp(state, place) {
    if (state.sim.held || piecesAt(state.sim, place)[1] === 0) return;
    this.liftedFrom = place;
    this.carrying = true;
    await this.move("lift", { from: place });
  }

  async putDown({ sim }, place) {
    if (!sim.held) return;
    if (sim.squares[place] === sim.held) return report(`Your own piece is on ${place}. Put this one somewhere else.`);
    await this.move("put", { to: place });
    this.carrying = false;
  }

  tidy() {
    this.carrying = false;
    this.do(() => this.move("tidy"));
  }

  press(button) {
    this.do(() => press(button));
  }

  // Space: whatever this kind of dice needs for a whole throw.
  throwDice() {
    this.do(async (state) => {
      const marked = toss();
      if (state.setup.dice === "coins") await post("coins", { marked });
      const total = marked.slice(0, state.next_dice.count).filter(Boolean).length || state.next_dice.none_marked;
      await this.pressToThrow(state, state.setup.dice === "keys" ? String(total) : "roll");
    });
  }

  throwWith(button) {
    this.do((state) => this.pressToThrow(state, button));
  }

  // A click moves a piece faster than any hand, so the next throw could come soon enough to be dropped as a double press.
  async pressToThrow(state, button) {
    const early = this.thrownAt + state.setup.double_press_ms + 20 - performance.now();
    if (early > 0 && this.movedSinceThrow) await pause(early);
    await press(button);
    if (early <= 0 || this.movedSinceThrow) this.thrownAt = performance.now();
    this.movedSinceThrow = false;
  }

  correct(key) {
    this.do(async () => {
      await post("button", { button: "roll", pressed: true });
      await press(key).finally(() => post("button", { button: "roll", pressed: false }));
    });
  }

  shake() {
    this.do(() => post("coins", { marked: toss() }));
  }

  turnCoin(index) {
    this.do(({ sim }) => post("coins", { marked: sim.coins.map((marked, at) => marked !== (at === index)) }));
  }
}

async function press(button) {
  await post("button", { button, pressed: true });
  await post("button", { button, pressed: false });
}

export const hand = new Hand();
