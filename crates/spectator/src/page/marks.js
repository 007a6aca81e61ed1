// What is drawn over the cells for one frame: flames, an illegal move and a better move.

import { colourOf, Kind, kindOf, seatOf, unpack } from "./cells.js";
import { find, set, trace } from "./dom.js";

/** @typedef {[x: number, y: number]} Spot */

/** On a board with more cells than this, a piece is too small to catch the eye. */
const SPECK = 600;
/** The piece's `viewBox`. */
const PIECE_ROOM = { width: 4, height: 3 };

/** @param {import("./reel.js").Reel} reel @param {boolean} withAdvice @param {number} step In seconds. */
export function drawMarks({ frame, setting }, withAdvice, step) {
  /** @type {Spot[][]} */
  const spots = Object.values(Kind).map(() => []);
  unpack(frame.marks, (index, code) => {
    spots[kindOf(code)].push([index % setting.cols, Math.floor(index / setting.cols)]);
  });
  const [refused, better] = [spots[Kind.REFUSED], withAdvice ? spots[Kind.BETTER] : []];
  trace("#danger", squares(spots[Kind.DANGER]));
  trace("#refused", squares(refused));
  trace("#better", setting.territorial ? squares(better) : arrows(better));
  find("#better", Element).classList.toggle("path", !setting.territorial);
  const needsSights = setting.territorial && setting.rows * setting.cols > SPECK;
  trace("#sights", needsSights ? sights(refused.length ? refused : better, setting) : "");
  find("#sights", Element).classList.toggle("better", !refused.length);
  const flames = beams(spots[Kind.FLAME]);
  for (const layer of find("#flames", Element).children) set(layer, "d", flames);
  if (spots[Kind.FLAME].length && step) {
    find("#flames", Element).animate({ opacity: [0.4, 1, 1, 0.75] }, 1000 * step);
  }
}

/** @param {import("./reel.js").Frame} frame */
export function drawPiece({ piece: [rows, cols, stars] = [0, 0, ""] }) {
  /** @type {Spot[]} */
  const spots = [];
  let seat = 0;
  unpack(stars, (index, code) => {
    spots.push([index % cols, Math.floor(index / cols)]);
    seat = seatOf(code);
  });
  const [piece, box] = [find("#piece g", Element), find("#piece rect", Element)];
  const side = Math.min(PIECE_ROOM.width / cols, PIECE_ROOM.height / rows, 1);
  set(piece, "transform", `translate(${PIECE_ROOM.width - side * cols}) scale(${side})`);
  set(piece, "fill", colourOf(seat));
  set(box, "width", `${cols}`);
  set(box, "height", `${rows}`);
  trace("#piece path", squares(spots));
}

/** @param {Spot[]} spots */
const squares = (spots) => spots.map(([x, y]) => `M${x}.05 ${y}.05h.9v.9h-.9z`).join("");

/** A line from each spot to its neighbours, or a dot if it has none. @param {Spot[]} spots */
function beams(spots) {
  const lit = new Set(spots.map(String));
  const beam = (/** @type {Spot} */ [x, y]) => {
    const [right, down] = [lit.has(`${x + 1},${y}`), lit.has(`${x},${y + 1}`)].map(Number);
    return `M${x}.5 ${y}.5h${right}M${x}.5 ${y}.5v${down}`;
  };
  return spots.map(beam).join("");
}

/** An arrow for each step of a path, and a ring where it waits. @param {Spot[]} path */
function arrows(path) {
  const arrow = (/** @type {Spot} */ [x, y], /** @type {number} */ step) => {
    const [dx, dy] = [x - path[step][0], y - path[step][1]];
    // Several players' paths follow one another.
    if (Math.abs(dx) + Math.abs(dy) > 1) return "";
    if (!dx && !dy) return `M${x}.1 ${y}.5a.4.4 0 1 0 .8 0a.4.4 0 1 0-.8 0`;
    const barb = (/** @type {number} */ side) =>
      `M${x}.5 ${y}.5l${0.2 * (side * dy - dx)} ${0.2 * (side * dx - dy)}`;
    return `M${x}.5 ${y}.5l${-dx} ${-dy}${barb(1)}${barb(-1)}`;
  };
  return path.slice(1).map(arrow).join("");
}

/**
 * A ring around the spots, and lines from it to the rulers.
 * @param {Spot[]} spots
 * @param {import("./reel.js").Setting} setting
 */
function sights(spots, { rows, cols }) {
  if (!spots.length) return "";
  const mean = (/** @type {number} */ axis) =>
    spots.reduce((sum, spot) => sum + spot[axis], 0) / spots.length;
  const [x, y] = [mean(0) + 0.5, mean(1) + 0.5];
  const spread = spots.reduce((most, it) => Math.max(most, Math.hypot(it[0] - x, it[1] - y)), 0);
  const radius = spread + Math.max(rows, cols) / 30;
  const half = `a${radius} ${radius} 0 1 0`;
  const ring = `M${x - radius} ${y}${half} ${2 * radius} 0${half} ${-2 * radius} 0`;
  return `${ring}M0 ${y}H${Math.max(0, x - radius)}M${x} 0V${Math.max(0, y - radius)}`;
}
