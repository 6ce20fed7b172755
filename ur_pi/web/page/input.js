// Turns the mouse, touch and the keyboard into the hand's actions.

const DRAG_PIXELS = 8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const placeAt = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest(".place")?.dataset.place;

// `current` gives the board and the state, or null while the page may only watch.
export function listen(svg, hand, current) {
  listenToPointer(svg, hand, current);
  listenToKeys(hand, current);
}

function listenToPointer(svg, hand, current) {
  let grip = null;
  const follow = (event) => {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    current()?.board.carryTo(point.x, point.y);
  };
  // A clicked square must not take the focus, or the next Space would draw the keyboard's ring round it.
  svg.addEventListener("mousedown", (event) => event.preventDefault());
  svg.addEventListener("pointerdown", (event) => {
    if (!current() || event.button !== 0 || !event.isPrimary) return;
    grip = { place: placeAt(event), x: event.clientX, y: event.clientY, dragging: false };
    svg.setPointerCapture(event.pointerId);
    follow(event);
  });
  svg.addEventListener("pointermove", (event) => {
    follow(event);
    if (grip?.place && !grip.dragging && Math.hypot(event.clientX - grip.x, event.clientY - grip.y) > DRAG_PIXELS) {
      // A shaky click on an empty square is still a click.
      grip.dragging = current()?.board.places.get(grip.place).pieces.hasChildNodes();
      if (grip.dragging) hand.lift(grip.place);
    }
  });
  svg.addEventListener("pointerup", (event) => {
    if (!event.isPrimary) return;
    const place = placeAt(event);
    if (place && grip?.dragging) hand.put(place);
    else if (place && place === grip?.place) hand.click(place);
    grip = null;
  });
  svg.addEventListener("pointercancel", () => {
    grip = null;
  });
}

function listenToKeys(hand, current) {
  const shortcuts = {
    " ": () => hand.throwDice(),
    escape: () => hand.put(null),
    u: () => hand.press("undo"),
    m: () => hand.press("menu"),
    p: () => hand.tidy(),
  };
  document.addEventListener("keydown", (event) => {
    if (!current() || event.ctrlKey || event.metaKey || event.altKey) return;
    const { board, state } = current();
    const place = event.target.closest?.(".place")?.dataset.place;
    const key = state.setup.dice === "keys" && /^(?:Digit|Numpad)([0-4])$/.exec(event.code)?.[1];
    let action = shortcuts[event.key.toLowerCase()];
    if (key) action = () => (event.shiftKey ? hand.correct(key) : hand.throwWith(key));
    else if (event.key in ARROWS) action = () => board.neighbour(place ?? "light-start", ...ARROWS[event.key]).group.focus();
    else if (place && event.key === "Enter") action = () => (event.shiftKey ? hand.lift(place) : hand.click(place));
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || event.key in ARROWS) action();
  });
  // Firefox clicks a focused button when Space comes up, even though its going down was prevented.
  document.addEventListener("keyup", (event) => {
    if (current() && event.key === " ") event.preventDefault();
  });
  document.addEventListener("focusin", (event) => {
    const board = current()?.board;
    const place = board?.places.get(event.target.dataset.place);
    if (!place) return;
    for (const other of board.places.values()) other.group.setAttribute("tabindex", other === place ? 0 : -1);
    if (event.target.matches(":focus-visible")) board.carryTo(place.x + 16, place.y - 16);
  });
}
