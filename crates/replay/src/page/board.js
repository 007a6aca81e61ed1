// Drawing cells on a canvas.

import { Kind } from "./reel.js";

/** @typedef {CanvasRenderingContext2D} Pen */

const HUES = [199, 18, 145, 275, 48, 330, 175, 85];
const INK = "#0d1117";
/** Below this many pixels a side, a cell is just a square of colour. */
const LEAST_FOR_DETAIL = 7;

/** @param {number} who */
export function colourOf(who, lightness = 60) {
  const hue = HUES[who % HUES.length] + 11 * Math.floor(who / HUES.length);
  return `hsl(${hue} 85% ${lightness}%)`;
}

/**
 * Draws the cells as large as they fit, up to `largest` CSS pixels each.
 * @param {HTMLCanvasElement} canvas
 * @param {Uint32Array} cells
 * @param {number} cols
 * @param {{largest: number, centred: boolean}} placing
 */
export function drawCells(canvas, cells, cols, { largest, centred }) {
  const pen = canvas.getContext("2d");
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  if (!pen || cells.length === 0) return;
  const rows = cells.length / cols;
  const fit = Math.min(canvas.width / cols, canvas.height / rows, largest * devicePixelRatio);
  // Whole pixels keep the edges sharp.
  const side = fit >= 2 ? Math.floor(fit) : fit;
  const left = centred ? (canvas.width - side * cols) >> 1 : 0;
  const top = centred ? (canvas.height - side * rows) >> 1 : 0;
  pen.font = "bold 10px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  cells.forEach((code, index) => {
    // Each cell is drawn in a square of 20 by 20 about the origin.
    const [col, row] = [(index % cols) + 0.5, Math.floor(index / cols) + 0.5];
    pen.setTransform(side / 20, 0, 0, side / 20, left + side * col, top + side * row);
    if (side >= LEAST_FOR_DETAIL) drawCell(pen, code & 15, code >> 4);
    else square(pen, fillOf(code & 15, code >> 4));
  });
}

/** @param {number} kind @param {number} who */
function fillOf(kind, who) {
  switch (kind) {
    case Kind.FLOOR:
      return "#19212d";
    case Kind.STONE:
      return "#8a6a4f";
    case Kind.WALL:
      return "#46536a";
    case Kind.HELD:
      return colourOf(who, 50);
    case Kind.FRESH:
      return colourOf(who, 88);
    case Kind.FALLEN:
      return colourOf(who, 30);
    case Kind.FLAME:
      return "#ff9f1c";
    case Kind.REFUSED:
    case Kind.BOMB:
      return "#f0384a";
    default:
      return colourOf(who);
  }
}

/** @param {Pen} pen @param {number} kind @param {number} value */
function drawCell(pen, kind, value) {
  const fill = fillOf(kind, value);
  const standsOnFloor = kind === Kind.FALLEN || kind >= Kind.BOMB;
  tile(pen, standsOnFloor ? fillOf(Kind.FLOOR, 0) : fill);
  switch (kind) {
    case Kind.STONE:
      return stroke(pen, "#5c4432", 0.9, "M-9-3H9M-9 3H9M0-9V-3M-4.5-3V3M4.5-3V3M0 3V9");
    case Kind.REFUSED:
      return stroke(pen, "white", 2, "M-4-4L4 4M4-4L-4 4");
    case Kind.FALLEN:
      return stroke(pen, colourOf(value), 2.5, "M-5-5L5 5M5-5L-5 5");
    case Kind.FLAME:
      disc(pen, "#ffd24d", 7);
      return disc(pen, "#fff6d5", 3.5);
    case Kind.BOMB:
      stroke(pen, "#ffd24d", 1.5, "M4-5Q6-9 8-7");
      disc(pen, fill, 7.5);
      disc(pen, INK, 6.2);
      return label(pen, "white", value);
    case Kind.PLAYER_ON_BOMB:
      disc(pen, fillOf(Kind.BOMB, 0), 9.8);
      disc(pen, INK, 8.5);
      disc(pen, fill, 7);
      return label(pen, INK, value);
    case Kind.PLAYER:
      disc(pen, fill, 8.2);
      return label(pen, INK, value);
  }
}

/** @param {Pen} pen @param {string} colour */
function square(pen, colour) {
  pen.fillStyle = colour;
  pen.fillRect(-10, -10, 20, 20);
}

/** @param {Pen} pen @param {string} colour */
function tile(pen, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(-9.3, -9.3, 18.6, 18.6, 3);
  pen.fill();
}

/** @param {Pen} pen @param {string} colour @param {number} radius */
function disc(pen, colour, radius) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(0, 0, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** @param {Pen} pen @param {string} colour @param {number} width @param {string} path */
function stroke(pen, colour, width, path) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(new Path2D(path));
}

/** @param {Pen} pen @param {string} colour @param {number} number */
function label(pen, colour, number) {
  pen.fillStyle = colour;
  pen.fillText(String(number), 0, 0.7);
}
