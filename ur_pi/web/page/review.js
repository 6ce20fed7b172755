// The coach's review of a game: the graph, luck and skill, and the costliest moves beside the best.

import { ChanceGraph } from "./charts.js";
import { html } from "./dom.js";
import { SIDES, chip, moveWords, nameOf, percent } from "./words.js";

const points = (chance) => (100 * Math.abs(chance)).toFixed(1);
const signed = (chance) => `${chance < 0 && points(chance) > 0 ? "−" : "+"}${points(chance)}`;

export const isCostly = ({ loss }) => points(loss) > 0;
export const verdict = ({ best, loss }) => `Better by ${points(loss)} points was ${moveWords(best)}.`;

// With large text a table is wider than a phone, and scrolls by itself.
function table(title, headings, rows) {
  const row = ([first, ...rest]) => html("tr", {}, html("th", { scope: "row" }, first), ...rest.map((cell) => html("td", {}, cell)));
  const head = html("tr", {}, ...headings.map((heading) => html(heading ? "th" : "td", {}, heading)));
  const made = html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows.map(row)));
  return html("div", { class: "wide", role: "group", "aria-label": title, tabindex: 0 }, made);
}

// Told from the side that ended ahead.
function split({ start, luck, skill, end }, names) {
  const side = end >= 0.5 ? "light" : "dark";
  const [own, gain] = side === "light" ? [(chance) => chance, 1] : [(chance) => 1 - chance, -1];
  const term = (label, figure) => html("div", {}, html("dt", {}, label), html("dd", {}, figure));
  return [
    html("h3", {}, `${nameOf(side, names)}'s chance: luck and skill`),
    html("dl", { class: "sum" },
      term("Start", `${points(own(start))} %`),
      term("Luck", signed(gain * luck)),
      term("Skill", signed(gain * skill)),
      term("End", `${points(own(end))} %`)),
  ];
}

function accounts(review, names) {
  const row = (label, cell) => [label, ...SIDES.map((side) => cell(review[side]))];
  return table("Each side's totals", ["", ...SIDES.map((side) => html("span", { class: "name" }, nameOf(side, names)))], [
    row("Points from own throws", ({ luck }) => signed(luck)),
    row("Points given away", ({ loss }) => points(loss)),
    row("Best moves", ({ best_moves, decisions }) => `${best_moves} of ${decisions}`),
    row("Blunders", ({ blunders }) => blunders),
  ]);
}

function costliest(turns, jump) {
  if (turns.length === 0) return html("p", { class: "muted" }, "Neither side gave anything away.");
  const option = (move, kind) => html("span", { class: `option ${kind}` }, moveWords(move), html("small", {}, percent(move.win)));
  const goTo = ({ number, side }) =>
    html("button", { class: "quiet", "aria-label": `Show turn ${number}`, onclick: () => jump(number - 1) }, chip(side), number);
  return table("The costliest moves", ["Turn", "Played", "Best", "Cost"], turns.map((turn) => [
    goTo(turn),
    option(turn.played, "played"),
    option(turn.best, "best"),
    points(turn.loss),
  ]));
}

export class ReviewCard {
  constructor(parent, review, names, sources, jump) {
    this.review = review;
    this.graph = new ChanceGraph(parent, review, names, jump);
    parent.append(
      html("p", { class: "muted" }, `The chances are ${sources[review.source]}. A point is 1 % of the chance of winning. ${review.notice}`),
      ...split(review, names),
      accounts(review, names),
      html("h3", {}, "The costliest moves"),
      costliest(review.costliest, jump),
    );
  }

  point(step) {
    this.graph.point(step);
  }
}
