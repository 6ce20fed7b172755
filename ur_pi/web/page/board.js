// Draws the board, its trays, the pieces and the LEDs. A place is a square or a tray.

const CELL = 100;
const TRAY = 62;
const GAP = 20;
const NAMES = { light: "Light", dark: "Dark" };

function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  parent.append(element);
  return element;
}

function addPiece(parent, side, x, y, scale = 1) {
  const piece = add(parent, "g", { class: `piece ${side}`, transform: `translate(${x} ${y}) scale(${scale})` });
  add(piece, "circle", { class: "disc", r: 28 });
  for (const [cx, cy] of [[0, 0], [-11, -11], [11, -11], [-11, 11], [11, 11]]) {
    add(piece, "circle", { class: "pip", cx, cy, r: 3.6 });
  }
}

// An LED's bytes are amounts of light. This undoes the driver's gamma and brightness, as the eye would.
export function asSeen(code, { brightness, gamma }) {
  const levels = [1, 3, 5].map((at) => parseInt(code.slice(at, at + 2), 16) / 255 / brightness);
  return `rgb(${levels.map((level) => Math.round(255 * Math.min(1, level) ** (1 / gamma))).join(" ")})`;
}

export class Board {
  constructor(svg, state) {
    const { squares, rosettes } = state.setup;
    this.svg = svg;
    this.places = new Map();
    svg.replaceChildren();
    const lanes = [...new Set(squares.map((square) => square[0]))];
    const width = CELL * Math.max(...squares.map((square) => Number(square.slice(1))));
    const bottom = TRAY + 2 * GAP + CELL * lanes.length;
    svg.setAttribute("viewBox", `-10 -4 ${width + 20} ${bottom + TRAY + 8}`);
    const frame = add(svg, "g");
    this.addTrays("light", 0, width, state);
    for (const square of squares) {
      const x = CELL * (square.slice(1) - 1);
      const y = TRAY + GAP + CELL * lanes.indexOf(square[0]);
      add(frame, "rect", { class: "frame", x: x - 8, y: y - 8, width: CELL + 16, height: CELL + 16, rx: 10 });
      this.addSquare(square, x, y, rosettes.includes(square));
    }
    this.addTrays("dark", bottom, width, state);
    this.held = add(svg, "g", { id: "held" });
  }

  addPlace(name, x, y, width, height) {
    const group = add(this.svg, "g", { class: "place", "data-place": name, transform: `translate(${x} ${y})` });
    const place = { name, group, x: x + width / 2, y: y + height / 2, width, height };
    this.places.set(name, place);
    return place;
  }

  addSquare(square, x, y, isRosette) {
    const place = this.addPlace(square, x, y, CELL, CELL);
    add(place.group, "rect", { class: "tile", x: 3, y: 3, width: CELL - 6, height: CELL - 6, rx: 6 });
    place.led = add(place.group, "rect", { class: "led", x: 6, y: 6, width: CELL - 12, height: CELL - 12, rx: 4 });
    for (let petal = 0; isRosette && petal < 8; petal++) {
      const transform = `translate(50 50) rotate(${petal * 45})`;
      add(place.group, "path", { class: "rosette", d: "M0 -6Q15 -26 0 -41Q-15 -26 0 -6Z", transform });
    }
    add(place.group, "text", { class: "name", x: 10, y: 19 }, square);
    place.pieces = add(place.group, "g");
    place.title = isRosette ? `${square}, rosette` : square;
  }

  addTrays(side, y, boardWidth, state) {
    const width = (boardWidth - GAP) / 2;
    for (const [end, x] of [["start", 0], ["home", width + GAP]]) {
      const place = this.addPlace(`${side}-${end}`, x, y, width, TRAY);
      place.title = `${NAMES[side]}'s ${end}`;
      add(place.group, "rect", { class: "tray", width, height: TRAY, rx: 14 });
      if (place.name in state.lights) place.led = add(place.group, "circle", { class: "lamp", cx: 30, cy: TRAY / 2, r: 19 });
      add(place.group, "text", { class: "label", x: 57, y: 28 }, NAMES[side]);
      add(place.group, "text", { class: "label", x: 57, y: 44 }, end);
      place.pieces = add(place.group, "g");
    }
  }

  draw(state) {
    const layout = state.sim ?? sealedLayout(state);
    const targets = new Set(state.phase === "choosing" ? state.moves.map((move) => targetOf(move, state.turn)) : []);
    for (const place of this.places.values()) {
      place.led?.setAttribute("fill", asSeen(state.lights[place.name], state.setup));
      const [side, count] = piecesAt(layout, place.name);
      const holds = count === 0 ? "empty" : count === 1 ? `a ${NAMES[side]} piece` : `${count} pieces`;
      const label = `${place.title}: ${holds}${targets.has(place.name) ? ", a move ends here" : ""}`;
      if (label !== place.label) this.redraw(place, label, side, count);
    }
    if (layout.held !== this.heldSide) {
      this.heldSide = layout.held;
      this.held.replaceChildren();
      if (layout.held) addPiece(this.held, layout.held, 0, 0, 1.1);
    }
  }

  redraw(place, label, side, count) {
    place.label = label;
    place.group.setAttribute("aria-label", label);
    place.pieces.replaceChildren();
    if (place.height === CELL) {
      if (count) addPiece(place.pieces, side, CELL / 2, CELL / 2);
      return;
    }
    const pitch = Math.min(42, (place.width - 146) / Math.max(1, count - 1));
    for (let index = 0; index < count; index++) addPiece(place.pieces, side, 118 + index * pitch, TRAY / 2, 0.66);
  }

  carryTo(x, y) {
    this.held.setAttribute("transform", `translate(${x} ${y})`);
  }

  // The nearest place in the direction of an arrow key.
  neighbour(name, dx, dy) {
    const from = this.places.get(name);
    const cost = (to) => {
      const [ahead, aside] = dx ? [(to.x - from.x) * dx, to.y - from.y] : [(to.y - from.y) * dy, to.x - from.x];
      return ahead <= 0 || (dx && aside) ? Infinity : 10 * ahead + Math.abs(aside);
    };
    const best = [...this.places.values()].reduce((one, other) => (cost(other) < cost(one) ? other : one));
    return cost(best) < Infinity ? best : from;
  }
}

export function targetOf(move, side) {
  return move.to === "home" ? `${side}-home` : move.to;
}

export function piecesAt(layout, place) {
  const [side, end] = place.split("-");
  return end ? [side, layout[end][side]] : [layout.squares[place], place in layout.squares ? 1 : 0];
}

// A real board has no twin to ask, so its pieces are drawn where the table believes they are.
function sealedLayout({ owners, pieces, setup }) {
  const count = (step) => Object.fromEntries(
    Object.entries(pieces).map(([side, steps]) => [side, steps.filter((each) => each === step).length]),
  );
  return { squares: owners, start: count(0), home: count(setup.home_step), held: null };
}
