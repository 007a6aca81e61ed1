// The board's place on the stage, its rulers, and its cells, of which only the changed are drawn.

import { find, svg } from "./dom.js";
import { paintTile } from "./tiles.js";

const NOT_DRAWN = 255;
/** From this many pixels a cell, the board shrinks to a whole number of them, to be sharp. */
const SHARP = 8;

export class Board {
  #canvas = find("#board", HTMLCanvasElement);
  #pen = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d", { alpha: false }));
  /** @type {import("./reel.js").Setting | undefined} */
  #setting;
  /** What the canvas shows. */
  #drawn = new Uint8Array();
  /** By code and shade. @type {HTMLCanvasElement[]} */
  #tiles = [];
  /** A cell's, in the canvas's pixels. */
  #side = 1;

  /** Makes the next drawing fit the stage afresh. */
  forget() {
    this.#setting = undefined;
  }

  /** @param {import("./reel.js").Setting} setting @param {Uint8Array} cells */
  draw(setting, cells) {
    if (setting !== this.#setting) this.#fit(setting);
    const [drawn, side, { cols, territorial }] = [this.#drawn, this.#side, setting];
    for (let index = 0; index < cells.length; index++) {
      const code = cells[index];
      if (drawn[index] === code) continue;
      drawn[index] = code;
      const [row, col] = [Math.floor(index / cols), index % cols];
      const shade = (row + col) % 2;
      this.#tiles[2 * code + shade] ??= paintTile(code, shade, side, territorial);
      this.#pen.drawImage(this.#tiles[2 * code + shade], col * side, row * side);
    }
  }

  /** @param {import("./reel.js").Setting} setting */
  #fit(setting) {
    const { rows, cols } = setting;
    const { clientWidth: width, clientHeight: height } = find("#stage", HTMLElement);
    const type = 0.72 * Number.parseFloat(getComputedStyle(document.body).fontSize);
    const hasRulers = !document.body.classList.contains("embed");
    const [left, top] = hasRulers
      ? [type * (0.9 + 0.6 * `${rows - 1}`.length), type * 1.6]
      : [0, 0];
    const most = Math.min((width - left) / cols, (height - top) / rows, 14 * type);
    const pixels = Math.max(most * devicePixelRatio, 0.01);
    this.#side = pixels >= SHARP ? Math.floor(pixels) : Math.ceil(pixels);
    const cell = Math.min(pixels, this.#side) / devicePixelRatio;

    const { style } = find("#arena", HTMLElement);
    style.left = `${Math.round((width + left - cols * cell) / 2)}px`;
    style.top = `${Math.round((height + top - rows * cell) / 2)}px`;
    [style.width, style.height] = [`${cols * cell}px`, `${rows * cell}px`];
    style.setProperty("--pixel", `${1 / cell}px`);
    for (const layer of ["#rulers", "#overlay"]) {
      find(layer, Element).setAttribute("viewBox", `0 0 ${cols} ${rows}`);
    }
    drawRulers(setting, type / cell);
    [this.#canvas.width, this.#canvas.height] = [cols * this.#side, rows * this.#side];
    this.#drawn = new Uint8Array(rows * cols).fill(NOT_DRAWN);
    [this.#setting, this.#tiles] = [setting, []];
  }
}

/**
 * Numbers as many rows and columns as there is room for.
 * @param {import("./reel.js").Setting} setting
 * @param {number} type The height of a number, in cells.
 */
function drawRulers({ rows, cols }, type) {
  const digits = `${Math.max(rows, cols) - 1}`.length;
  const room = type * (0.7 * digits + 0.5);
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((step) => step >= room) ?? 2000;
  const labels = [];
  for (let col = 0; col < cols; col += every) {
    labels.push(svg("text", { x: col + 0.5, y: -0.95 * type }, `${col}`));
  }
  for (let row = 0; row < rows; row += every) {
    labels.push(svg("text", { x: -type * (0.6 + 0.3 * `${row}`.length), y: row + 0.5 }, `${row}`));
  }
  const rulers = find("#rulers", Element);
  rulers.setAttribute("font-size", `${type}`);
  rulers.replaceChildren(...labels);
}
