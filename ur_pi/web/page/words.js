// How sides, moves and chances are written.

import { html } from "./dom.js";

export const SIDES = ["light", "dark"];

export const capital = (word) => word[0].toUpperCase() + word.slice(1);
export const nameOf = (side, names) => names[side] || capital(side);
export const percent = (chance) => `${Math.round(100 * chance)} %`;
export const when = (seconds) => new Date(1000 * seconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
export const chip = (side) => html("span", { class: `chip ${side}`, role: "img", "aria-label": capital(side) });

export function moveWords({ from, to, capture }) {
  return from === null ? "passes" : `${from} ${capture ? "×" : "→"} ${to}`;
}

export function turnWords({ side, roll, from, to, capture }, names) {
  const name = nameOf(side, names);
  if (from === null) return `${name} throws ${roll} and passes.`;
  if (to === "home") return `${name} throws ${roll} and goes home from ${from}.`;
  if (from === "start" && capture) return `${name} throws ${roll} and enters on ${to} with a capture.`;
  if (from === "start") return `${name} throws ${roll} and enters on ${to}.`;
  if (capture) return `${name} throws ${roll} and captures on ${to} from ${from}.`;
  return `${name} throws ${roll} and moves ${from} to ${to}.`;
}

export function endWords({ winner, turn, roll, names }) {
  if (winner) return `${nameOf(winner, names)} won.`;
  return roll === null ? "The game stands here." : `${nameOf(turn, names)} has thrown ${roll} and is to move.`;
}

// A line in a list of turns.
export const throwCells = (number, side, roll, deed) =>
  [html("span", { class: "number" }, number), chip(side), html("span", { class: "roll" }, roll), deed];

export function turnCells(turn, number) {
  const deed = html("span", { class: turn.capture ? "capture" : turn.from ? null : "muted" }, moveWords(turn));
  return throwCells(number, turn.side, turn.roll, deed);
}

export const titleOf = ({ names }) => `${nameOf("light", names)} v ${nameOf("dark", names)}`;
export const outcome = ({ winner, names }) => (winner ? `${nameOf(winner, names)} won` : "Unfinished");

export function aboutGame({ rules, house_rules, short, started }, turns) {
  const set = capital(rules);
  const kind = short ? `${set}, short game` : house_rules ? `${set} with house rules` : set;
  return [kind, turns === 1 ? "1 turn" : `${turns} turns`, started && when(started)].filter(Boolean).join(" · ");
}
