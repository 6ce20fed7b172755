// Keeps the page in step with the daemon, and shows the view that the address names.

import { post } from "./api.js";
import * as controls from "./controls.js";
import { attempt, element, report, setText } from "./dom.js";
import { Feed } from "./feed.js";
import { upright } from "./geometry.js";
import * as history from "./history.js";
import { defineInlay } from "./inlay.js";
import * as play from "./play.js";
import { sound } from "./sound.js";
import * as workshop from "./workshop.js";

const VIEWS = { play, controls, history, workshop };
const WATCHING = "Watching. Pair to take part.";

let state = null;
let view = "play";

const feed = new Feed(receive, () => {
  document.body.classList.add("stale");
  setText("stale", "The board is not answering, so this may be out of date. Trying again…");
});

function receive(changes, isFirst) {
  state = { ...(!isFirst && state), ...changes };
  const changed = Object.keys(changes);
  if (changed.length === 0) return;
  const onlyLights = changed.every((key) => key === "lights");
  if (!onlyLights) {
    document.body.classList.remove("stale", "waiting");
    setText("stale", "");
    setText("saving", state.saving_trouble);
    element("watching").hidden = state.access.control;
    for (const control of document.querySelectorAll(".needs-control")) control.disabled = !state.access.control;
    sound(state, isFirst);
  }
  VIEWS[view].show(state, onlyLights);
}

function route() {
  const [name, detail] = location.hash.slice(1).split("/");
  view = Object.hasOwn(VIEWS, name) ? name : "play";
  for (const each of Object.keys(VIEWS)) {
    element(`view-${each}`).hidden = each !== view;
    document.querySelector(`nav [href="#${each}"]`).setAttribute("aria-current", each === view && "page");
  }
  feed.follow(view === "workshop" ? "api/events?workshop" : "api/events");
  VIEWS[view].enter?.(detail);
  if (state) VIEWS[view].show(state);
  scrollTo(0, 0);
}

// A guess that is good enough to tell one household's devices apart in the list.
function deviceName() {
  return /iPhone|iPad|Android|Windows|Mac|CrOS|Linux/.exec(navigator.userAgent.replace("Linux; Android", "Android"))?.[0] ?? "Browser";
}

async function pair() {
  element("pair").hidden = true;
  setText("pairing", "Waiting for an answer at the board…");
  const answer = await attempt(() => post("pair", { name: deviceName() }));
  element("pair").hidden = false;
  setText("pairing", answer?.paired === false ? "Not allowed. You can still watch." : WATCHING);
  // The stream was opened without the new cookie.
  if (answer?.paired) feed.open();
}

defineInlay(element("symbols"));
setText("pairing", WATCHING);
element("pair").addEventListener("click", pair);
// Whatever the player does next clears the last problem.
for (const gesture of ["pointerdown", "keydown"]) document.addEventListener(gesture, () => report(""), true);
// The board gives up the height that notices take.
new ResizeObserver(([{ contentRect }]) => {
  document.body.style.setProperty("--notices", `${contentRect.height}px`);
}).observe(element("notices"));
upright.addEventListener("change", () => state && VIEWS[view].show(state));
addEventListener("hashchange", route);
route();
