// How each kind of cell is painted. A painter works on a square from 0 to 1.

import { colourOf, Kind, kindOf, seatOf } from "./cells.js";

/** @typedef {CanvasRenderingContext2D} Pen */

/** On smaller tiles, in pixels, detail is only noise. */
const DETAILED = 12;
const COUNTER = [0.04, 0.04, 0.92, 0.92, 0.18];
/** Two shades each, laid like a chessboard so that cells can be counted. */
const FLOOR = ["#171f33", "#1c2640"];
const PAVING = ["#39435a", "#414c66"];
const GRASS = ["#2b7a45", "#32874e"];

/** @param {Pen} pen @param {string} colour @param {number[]} box Left, top, width, height, radius. */
function slab(pen, colour, [x, y, width, height, radius = 0]) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

/** @param {Pen} pen */
function paintWall(pen) {
  slab(pen, "#20283a", [0, 0, 1, 1]);
  slab(pen, "#46526e", [0.02, 0.02, 0.96, 0.96, 0.08]);
  slab(pen, "#6c7a9b", [0.02, 0.02, 0.96, 0.78, 0.08]);
  slab(pen, "#7886a8", [0.14, 0.13, 0.72, 0.55, 0.05]);
}

/** @param {Pen} pen */
function paintStone(pen) {
  slab(pen, "#5e3218", [0.03, 0.04, 0.94, 0.94, 0.1]);
  const courses = [
    [0.06, 0.5, 0.94],
    [0.06, 0.29, 0.73, 0.94],
    [0.06, 0.5, 0.94],
  ];
  courses.forEach((joints, course) => {
    const top = 0.07 + 0.29 * course;
    for (let brick = 1; brick < joints.length; brick++) {
      const [left, width] = [joints[brick - 1] + 0.015, joints[brick] - joints[brick - 1] - 0.03];
      slab(pen, "#b4642e", [left, top, width, 0.26, 0.05]);
      slab(pen, (brick + course) % 2 ? "#dc8d4a" : "#d17f3e", [left, top, width, 0.2, 0.05]);
    }
  });
}

/** A ring or a cross tells the seats apart without colour. @param {Pen} pen @param {number} seat */
function paintCounter(pen, seat) {
  slab(pen, colourOf(seat), COUNTER);
  slab(pen, "#0003", [0.04, 0.8, 0.92, 0.16, 0.12]);
  Object.assign(pen, { strokeStyle: "#0004", lineWidth: 0.08, lineCap: "round" });
  const ring = "M.33.45a.17.17 0 1 0 .34 0a.17.17 0 1 0-.34 0";
  pen.stroke(new Path2D(seat === 0 ? ring : "M.35.3l.3.3m0-.3-.3.3"));
}

/**
 * One cell as an image.
 * @param {number} code
 * @param {number} shade 0 or 1, by the cell's place on the chessboard.
 * @param {number} side In pixels.
 * @param {boolean} territorial
 */
export function paintTile(code, shade, side, territorial) {
  const tile = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = /** @type {Pen} */ (tile.getContext("2d"));
  const [kind, seat, whole] = [kindOf(code), seatOf(code), [0, 0, 1, 1]];
  pen.scale(side, side);
  const ground = territorial ? FLOOR : kind === Kind.FLOOR ? PAVING : GRASS;
  slab(pen, ground[shade], whole);
  if (kind === Kind.WALL) paintWall(pen);
  if (kind === Kind.STONE) paintStone(pen);
  const isOwned = kind === Kind.HELD || kind === Kind.FRESH;
  if (isOwned && side >= DETAILED) paintCounter(pen, seat);
  else if (isOwned) slab(pen, colourOf(seat), whole);
  if (kind === Kind.FRESH) slab(pen, "#fffa", side >= DETAILED ? COUNTER : whole);
  if (kind === Kind.REACH) {
    pen.globalAlpha = 0.2;
    slab(pen, colourOf(seat), whole);
  }
  return tile;
}
