// Who would reach each free cell first, as spectator's ground.rs works it out.

import { codeOf, Kind, kindOf, seatOf } from "./cells.js";

/**
 * @typedef {object} Ground
 * @property {Uint8Array} cells The board, with each free cell that one player is nearest to marked.
 * @property {number[]} held Each seat's share of all the cells that are not walls.
 * @property {number[]} reached Likewise, of the free cells that it is nearest to.
 */

/** Kept between calls, since a step should make no garbage to speak of. */
let queue = new Int32Array();

/** @param {import("./reel.js").Reel} reel @returns {Ground} */
export function survey({ cells: board, cards, setting: { cols } }) {
  const area = board.length;
  if (queue.length < area) queue = new Int32Array(area);
  // The steps to a cell, times four, plus a bit for each seat that needs no more than those.
  const claims = new Int32Array(area);
  const [cells, held, reached] = [board.slice(), [0, 0], [0, 0]];
  let [open, tail] = [0, 0];
  for (let index = 0; index < area; index++) {
    const code = board[index];
    if (code !== Kind.WALL) open++;
    if (kindOf(code) !== Kind.HELD) continue;
    held[seatOf(code)]++;
    if (cards[seatOf(code)].out) continue;
    claims[index] = 1 << seatOf(code);
    queue[tail++] = index;
  }
  /** @param {number} index @param {number} claim */
  const offer = (index, claim) => {
    if (board[index] !== Kind.FLOOR) return;
    if (claims[index] === 0) queue[tail++] = index;
    if (claims[index] === 0 || claims[index] >> 2 === claim >> 2) claims[index] |= claim;
  };
  for (let head = 0; head < tail; head++) {
    const index = queue[head];
    const col = index % cols;
    const seat = (claims[index] & 3) - 1;
    if (board[index] === Kind.FLOOR && seat < 2) {
      cells[index] = codeOf(Kind.REACH, seat);
      reached[seat]++;
    }
    const onward = claims[index] + 4;
    if (col > 0) offer(index - 1, onward);
    if (col < cols - 1) offer(index + 1, onward);
    if (index >= cols) offer(index - cols, onward);
    if (index < area - cols) offer(index + cols, onward);
  }
  /** @param {number[]} counts */
  const shares = (counts) => counts.map((count) => count / Math.max(open, 1));
  return { cells, held: shares(held), reached: shares(reached) };
}
