// The players and bombs on the board. A figure keeps its element, so that CSS can slide it.

import { colourOf } from "./cells.js";
import { abridged, find, set, svg, write } from "./dom.js";

/** A figure's pose is where it looks, as on a telephone's keys, or else this. */
const FALLEN = 0;
const LONGEST_FUSE = 5;
/** With more players, their names would hide the board. */
const MOST_TAGS = 8;

/** By card. @type {Map<number, SVGElement>} */
const puppets = new Map();

/** @param {import("./reel.js").Reel} reel @param {number} step Seconds in which to get there. */
export function drawFigures({ frame: { figures = [], bombs = [] }, film, position, cards }, step) {
  const layer = find("#figures", SVGElement);
  set(layer, "style", `--step: ${step}s`);
  layer.classList.toggle("many", figures.length > MOST_TAGS);
  for (const [who, puppet] of puppets) {
    if (figures.some((figure) => figure[0] === who)) continue;
    puppet.remove();
    puppets.delete(who);
  }
  const before = film.frames[position - 1]?.figures ?? [];
  for (const [who, row, col, pose] of figures) {
    const puppet = puppets.get(who) ?? layer.appendChild(newPuppet());
    puppets.set(who, puppet);
    const { seat, badge, name } = cards[who];
    const isFallen = pose === FALLEN;
    const wasStanding = before.some((figure) => figure[0] === who && figure[3] !== FALLEN);
    // It hops up, so that the bomb under it shows.
    const isOnBomb = !isFallen && bombs.some((bomb) => bomb[0] === row && bomb[1] === col);
    const place = `translate(${col + 0.5}px, ${row + (isOnBomb ? 0.22 : 0.5)}px)`;
    puppet.style.transform = `${place} scale(${isOnBomb ? 0.8 : 1})`;
    puppet.style.color = colourOf(seat);
    puppet.classList.toggle("fallen", isFallen);
    puppet.classList.toggle("falling", isFallen && wasStanding);
    set(find("use", Element, puppet), "href", isFallen ? "#ghost" : "#robot");
    const [right, down] = [((pose - 1) % 3) - 1, Math.floor((pose - 1) / 3) - 1];
    const eyes = `M${-0.09 + 0.07 * right} ${-0.22 + 0.04 * down}v.07m.18 0v-.07`;
    set(find(".eyes", Element, puppet), "d", eyes);
    write(".letter", badge, puppet);
    write(".tag", abridged(name, 14), puppet);
  }
}

function newPuppet() {
  const puppet = svg("g");
  puppet.append(
    svg("use"),
    svg("path", { class: "eyes" }),
    svg("text", { class: "letter", y: 0.18 }),
    svg("text", { class: "tag", y: -0.6, dy: "-0.5em" }),
  );
  return puppet;
}

/** A fuse is a ring with one dash for each tick left. @param {import("./reel.js").Reel} reel */
export function drawBombs({ frame: { bombs = [] }, cards }) {
  const layer = document.createDocumentFragment();
  for (const [row, col, fuse, owner] of bombs) {
    const bomb = svg("g", {
      class: fuse <= 2 ? "due" : "",
      color: owner === null ? "#6c7a9b" : colourOf(cards[owner].seat),
      transform: `translate(${col + 0.5} ${row + 0.5})`,
    });
    const dashes = `${"0.8 0.2 ".repeat(fuse)}0 ${LONGEST_FUSE}`;
    bomb.append(
      svg("circle", { r: 0.43, pathLength: LONGEST_FUSE, "stroke-dasharray": dashes }),
      svg("use", { href: "#bomb" }),
    );
    layer.append(bomb);
  }
  find("#bombs", Element).replaceChildren(layer);
}
