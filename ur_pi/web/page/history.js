// The History view: the list of stored games, and the way into one.

import { get, upload } from "./api.js";
import { attempt, element, html } from "./dom.js";
import * as replay from "./replay.js";
import { aboutGame, chip, outcome, titleOf } from "./words.js";

let state = null;
let wanted;
let before = null;
// Counts the times that this view was entered, so that a late answer to an earlier one is dropped.
let visit = 0;
let loaded = 0;

function row(game) {
  const status = game.key === state.key && !game.winner ? "In play" : outcome(game);
  return html("li", {}, html("a", { href: `#history/${game.number}` },
    html("span", { class: "number" }, game.number),
    html("span", {}, html("b", {}, titleOf(game)), html("small", {}, aboutGame(game, game.turns))),
    html("span", { class: "result" }, game.winner && chip(game.winner), status)));
}

async function list(isFirstPage) {
  const asked = visit;
  const answer = await get(isFirstPage ? "games" : `games?before=${before}`);
  if (asked !== visit) return;
  element("games")[isFirstPage ? "replaceChildren" : "append"](...answer.games.map(row));
  before = answer.before;
  element("older").hidden = before === null;
  element("no-games").hidden = element("games").hasChildNodes();
}

async function open(which) {
  const asked = visit;
  const game = await get(`games/${encodeURIComponent(which)}`).catch((error) => {
    if (asked === visit) location.replace("#history");
    throw error;
  });
  if (asked === visit) replay.open(game, which, state);
}

export function enter(which) {
  visit += 1;
  wanted = which;
  element("library").hidden = Boolean(which);
  element("game").hidden = true;
}

export function show(latest, onlyLights) {
  state = latest;
  if (loaded !== visit) attempt(() => (wanted ? open(wanted) : list(true)));
  loaded = visit;
  if (!onlyLights && !element("game").hidden) replay.show(state);
}

element("older").addEventListener("click", () => attempt(() => list(false)));
element("choose-record").addEventListener("click", () => element("record").click());
element("record").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  const added = file && (await attempt(() => upload(`games?name=${encodeURIComponent(file.name)}`, file)));
  target.value = "";
  if (added) location.hash = `history/${added.number}`;
});
