// Says which cell is under the pointer, and what is on it.

import { Kind, kindOf, seatOf } from "./cells.js";
import { find } from "./dom.js";

export class Readout {
  #output = find("#readout", HTMLElement);
  /** The pointer's place on the board, from 0 to 1 each way. @type {number[] | undefined} */
  #place;

  /** @param {() => void} onMove */
  constructor(onMove) {
    const arena = find("#arena", HTMLElement);
    /** @param {PointerEvent} event */
    const point = ({ clientX, clientY }) => {
      const { left, top, width, height } = arena.getBoundingClientRect();
      const shares = [(clientX - left) / width, (clientY - top) / height];
      this.#place = shares.map((share) => Math.max(0, Math.min(share, 0.9999)));
      onMove();
    };
    arena.addEventListener("pointermove", point);
    arena.addEventListener("pointerdown", point);
    arena.addEventListener("pointerleave", ({ pointerType }) => {
      // A finger leaves as soon as it has tapped.
      if (pointerType !== "touch") this.#place = undefined;
      onMove();
    });
  }

  /** @param {import("./reel.js").Reel} reel @param {Uint8Array} cells */
  show(reel, cells) {
    this.#output.toggleAttribute("hidden", !this.#place);
    if (!this.#place) return;
    const [[x, y], { rows, cols, columnFirst }] = [this.#place, reel.setting];
    const [row, col] = [Math.floor(y * rows), Math.floor(x * cols)];
    const where = columnFirst ? `x ${col}, y ${row}` : `row ${row}, column ${col}`;
    this.#output.textContent = `${where}: ${contents(reel, row, col, cells[row * cols + col])}`;
    const { style } = this.#output;
    [style.left, style.top] = [`${100 * x}%`, `${100 * y}%`];
    style.translate = `${-100 * x}% ${y < 0.15 ? "100%" : "-160%"}`;
  }
}

/** @param {import("./reel.js").Reel} reel @param {number} row @param {number} col @param {number} code */
function contents({ frame: { figures = [], bombs = [] }, cards }, row, col, code) {
  const things = [
    ...figures.filter((it) => it[1] === row && it[2] === col).map(([who]) => cards[who].name),
    ...bombs
      .filter((it) => it[0] === row && it[1] === col)
      .map((it) => `a bomb with fuse ${it[2]}`),
  ];
  const badge = cards[seatOf(code)]?.badge;
  const ground = {
    [Kind.HELD]: `held by ${badge}`,
    [Kind.REACH]: `free, and nearest to ${badge}`,
    [Kind.STONE]: "stone",
    [Kind.WALL]: "wall",
  };
  return things.join(", ") || (ground[kindOf(code)] ?? "free");
}
