// Shows the reel and takes the user's wishes. Names reach the page only through `textContent`.

import { colourOf, drawCells } from "./board.js";
import { drawGraph } from "./graph.js";
import { Kind, Reel } from "./reel.js";

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} parent
 */
function find(selector, type, parent = document) {
  const element = parent.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${selector}`);
}

/** @param {string} selector @param {string} text @param {ParentNode} parent */
function write(selector, text, parent = document) {
  find(selector, Element, parent).textContent = text;
}

const reel = new Reel(JSON.parse(find("#frames", Element).textContent));
const scrubber = find("#scrubber", HTMLInputElement);
const speed = find("#speed", HTMLSelectElement);
const timeline = find("#timeline", HTMLElement);
/** The request for the next animation frame, or 0 while paused. */
let animation = 0;

function show() {
  const { setting, frame } = reel;
  write("#game", setting.game);
  write("#subtitle", setting.subtitle);
  write("#caption", frame.caption);
  write("#turn", `Turn ${frame.turn} of ${reel.frames[reel.end].turn}`);
  write("#play", animation ? "Pause" : "Play");
  scrubber.valueAsNumber = reel.position;
  find("#future", HTMLElement).style.left = `${(100 * reel.position) / Math.max(reel.end, 1)}%`;
  showCards();
  showPiece();
  drawCells(find("#board", HTMLCanvasElement), reel.cells, setting.cols, {
    largest: 72,
    centred: true,
  });
}

function showCards() {
  const list = find("#cards", HTMLElement);
  const template = find("#card", HTMLTemplateElement).content;
  while (list.children.length > reel.cards.length) list.lastElementChild?.remove();
  while (list.children.length < reel.cards.length) list.append(template.cloneNode(true));
  list.classList.toggle("crowded", reel.cards.length > 6);
  list.querySelectorAll("li").forEach((item, who) => {
    const { badge, name, wins, out, note } = reel.cards[who];
    item.style.setProperty("--own", colourOf(who));
    item.classList.toggle("out", out);
    write(".badge", badge, item);
    write(".name", name, item);
    write(".score", `${wins === null ? "" : `${wins} won · `}${reel.scores[who]}`, item);
    write(".note", note, item);
  });
}

function showPiece() {
  const [owner, rows, cols, stars] = reel.frame.piece ?? [0, 0, 0, []];
  const cells = new Uint32Array(rows * cols);
  for (const star of stars) cells[star] = Kind.HELD | (owner << 4);
  write("#piece-label", rows ? `Piece, ${rows} × ${cols}` : "");
  drawCells(find("#piece", HTMLCanvasElement), cells, cols, { largest: 22, centred: false });
}

/** Pauses at `position`. @param {number} position */
function goTo(position) {
  cancelAnimationFrame(animation);
  animation = 0;
  reel.seek(position);
  show();
}

function play() {
  if (reel.position === reel.end) reel.seek(0);
  let [position, before] = [reel.position, performance.now()];
  const advance = () => {
    const now = performance.now();
    // A hidden tab gets no frames, and should not skip ahead when it comes back.
    position += (Math.min(now - before, 250) / 1000) * reel.setting.pace * Number(speed.value);
    before = now;
    if (position >= reel.end) return goTo(reel.end);
    animation = requestAnimationFrame(advance);
    if (Math.floor(position) === reel.position) return;
    reel.seek(Math.floor(position));
    show();
  };
  animation = requestAnimationFrame(advance);
  show();
}

function playOrPause() {
  if (animation) goTo(reel.position);
  else play();
}

/** @param {number} by */
function changeSpeed(by) {
  speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + by, speed.length - 1));
}

/** An address that ends in `#turn=N` opens paused on that turn. */
function followAddress() {
  const wanted = /^#turn=(\d+)$/.exec(location.hash)?.[1];
  if (wanted === undefined) return false;
  const position = reel.frames.findIndex(({ turn }) => turn >= Number(wanted));
  goTo(position < 0 ? reel.end : position);
  return true;
}

const leap = Math.ceil(reel.end / 10);
/** @type {Record<string, () => void>} */
const KEYS = {
  " ": playOrPause,
  ArrowLeft: () => goTo(reel.position - 1),
  ArrowRight: () => goTo(reel.position + 1),
  ArrowUp: () => changeSpeed(1),
  ArrowDown: () => changeSpeed(-1),
  PageUp: () => goTo(reel.position - leap),
  PageDown: () => goTo(reel.position + leap),
  Home: () => goTo(0),
  End: () => goTo(reel.end),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.altKey || event.metaKey || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  KEYS[event.key]();
}

/** @param {PointerEvent} event */
function onPointer(event) {
  if (event.buttons !== 1) return;
  const { left, width } = timeline.getBoundingClientRect();
  goTo(Math.round(((event.clientX - left) / width) * reel.end));
}

addEventListener("keydown", onKey);
addEventListener("resize", show);
addEventListener("hashchange", followAddress);
timeline.addEventListener("pointerdown", onPointer);
timeline.addEventListener("pointermove", onPointer);
scrubber.addEventListener("input", () => goTo(scrubber.valueAsNumber));
find("#play", Element).addEventListener("click", playOrPause);
find("#back", Element).addEventListener("click", KEYS.ArrowLeft);
find("#forward", Element).addEventListener("click", KEYS.ArrowRight);

scrubber.max = String(reel.end);
const names = reel.cards.map(({ name }) => name);
document.title = `${reel.setting.game}: ${names.length > 4 ? `${names.length} players` : names.join(" vs ")}`;
write("#legend", drawGraph(find("#graph", Element), reel.frames));
if (!followAddress()) play();
