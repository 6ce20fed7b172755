// One stored game, stepped through turn by turn.

import { download, get } from "./api.js";
import { Board } from "./board.js";
import { oddsChart } from "./charts.js";
import { changeGame } from "./controls.js";
import { attempt, element, html, setText } from "./dom.js";
import { upright } from "./geometry.js";
import { layoutOfSteps } from "./layout.js";
import { ReviewCard, isCostly, verdict } from "./review.js";
import { SIDES, aboutGame, outcome, titleOf, turnCells, turnWords } from "./words.js";

let state, game, path, board, card;
// Step n shows the position before turn n + 1, with that turn's move as an arrow. The last step shows the end.
let step = 0;

function go(wanted) {
  step = Math.max(0, Math.min(game.turns.length, wanted));
  const turn = game.turns[step];
  const reviewed = card?.review.turns[step];
  const better = reviewed && isCostly(reviewed) ? reviewed.best : null;
  const arrows = [better && { ...better, side: turn.side, kind: "best" }, turn?.from && { ...turn, kind: "played" }].filter(Boolean);
  board.lay(layoutOfSteps(game.positions[step], game.setup));
  board.mark({ arrows, names: arrows.flatMap(({ from, to }) => [from, to]) });
  const words = turn ? `${step + 1}. ${turnWords(turn, game.names)}` : game.winner ? `${outcome(game)}.` : "The game stands here.";
  setText("step-words", better ? `${words} ${verdict(reviewed)}` : words);
  element("step").value = step;
  element("step").setAttribute("aria-valuetext", turn ? `Turn ${step + 1} of ${game.turns.length}` : "The end");
  element("steps").querySelectorAll("button").forEach((button, index) => {
    button.setAttribute("aria-current", index === step);
    button.tabIndex = index === Math.min(step, game.turns.length - 1) ? 0 : -1;
  });
  card?.point(step);
}

function jump(wanted) {
  go(wanted);
  element("replay").scrollIntoView({ block: "nearest" });
}

export function open(opened, which, latest) {
  [game, path, board, card, step] = [opened, `games/${encodeURIComponent(which)}`, null, null, 0];
  setText("game-title", titleOf(game));
  setText("game-facts", `${outcome(game)} · ${aboutGame(game, game.turns.length)}`);
  element("step").max = game.turns.length;
  element("steps").replaceChildren(...game.turns.map((turn, index) =>
    html("li", {}, html("button", { onclick: () => jump(index) }, ...turnCells(turn, index + 1)))));
  element("odds").replaceChildren(...SIDES.map((side) => oddsChart(side, game.names, game.odds[side])));
  element("review").replaceChildren();
  element("ask-review").hidden = false;
  element("game").hidden = false;
  element("game-title").focus({ preventScroll: true });
  show(latest);
  if (which === "current" && state.access.control) askForReview();
}

export function show(latest) {
  state = latest;
  element("resume").hidden = Boolean(game.winner) || game.key === state.key;
  if (board?.geometry.upright === upright.matches) return;
  board = new Board(element("replay-board"), game.setup);
  go(step);
}

async function askForReview() {
  const asked = game;
  element("ask-review").hidden = true;
  element("review").replaceChildren(html("p", { class: "muted", role: "status" }, "The coach is going over the game…"));
  const review = await attempt(() => get(`${path}/review`));
  if (asked !== game) return;
  element("review").replaceChildren();
  element("ask-review").hidden = Boolean(review);
  if (!review) return;
  card = new ReviewCard(element("review"), review, game.names, state.setup.sources, jump);
  go(step);
}

element("back").addEventListener("click", () => go(step - 1));
element("forward").addEventListener("click", () => go(step + 1));
element("step").addEventListener("input", ({ target }) => go(target.valueAsNumber));
element("ask-review").addEventListener("click", () => {
  element("review").focus({ preventScroll: true });
  askForReview();
});
element("resume").addEventListener("click", () => changeGame(state, "Play this one", "resume", { number: game.number }));
for (const format of ["json", "rgn"]) {
  element(`save-${format}`).addEventListener("click", () => attempt(() => download(`${path}/record?format=${format}`)));
}
element("game").addEventListener("keydown", (event) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (way && !event.altKey && event.target !== element("step")) go(step + way);
});
