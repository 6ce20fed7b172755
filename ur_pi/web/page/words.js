// How sides, moves and chances are written.

import { html } from "./dom.js";

export const SIDES = ["light", "dark"];

export const capital = (word) => word[0].toUpperCase() + word.slice(1);
export const nameOf = (side, names) => names[side] || capital(side);
export const percent = (chance) => `${Math.round(100 * chance)} %`;
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const when = (seconds) => new Date(1000 * seconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
export const chip = (side) => html("span", { class: `chip ${side}`, role: "img", "aria-label": capital(side) });

export function moveWords({ from, to, capture }) {
  return from === null ? "passes" : `${from} ${capture ? "×" : "→"} ${to}`;
}

export function turnWords(turn, names) {
  const { from, to, capture } = turn;
  const deed = from === null ? "passes"
    : to === "home" ? `goes home from ${from}`
    : capture ? `captures on ${to} from ${from}`
    : from === "start" ? `enters on ${to}` : `moves ${from} to ${to}`;
  return `${nameOf(turn.side, names)} throws ${turn.roll} and ${deed}.`;
}

export function turnCells(turn, number) {
  return [
    html("span", { class: "number" }, number),
    chip(turn.side),
    html("span", { class: "roll" }, turn.roll),
    html("span", { class: turn.capture ? "capture" : turn.from ? null : "muted" }, moveWords(turn)),
  ];
}

export const titleOf = ({ names }) => SIDES.map((side) => nameOf(side, names)).join(" v ");
export const outcome = ({ winner, names }) => (winner ? `${nameOf(winner, names)} won` : "Unfinished");

export function aboutGame({ rules, house_rules, started }, turns) {
  const facts = [`${capital(rules)}${house_rules ? " with house rules" : ""}`, count(turns, "turn"), started && when(started)];
  return facts.filter(Boolean).join(" · ");
}
