// Who would reach each free cell first, as spectator's ground.rs works it out.

import { codeOf, Kind, kindOf, seatOf } from "./cells.js";

/**
 * @typedef {object} Ground
 * @property {Uint8Array} cells The board, with each free cell that one player is nearest to marked.
 * @property {number[]} held Each seat's share of all the cells that are not walls.
 * @property {number[]} reached Likewise, of the free cells that it is nearest to.
 */

/** In `claims`, a cell that is not free. */
const CLOSED = -1;

/** Kept between calls, since a step should make no garbage to speak of. */
let [queue, claims] = [new Int32Array(), new Int32Array()];

/** @param {import("./reel.js").Reel} reel @returns {Ground} */
export function survey({ cells: board, cards, setting: { cols } }) {
  const area = board.length;
  // A free cell's claim is the steps to it times four, plus a bit for each seat that needs no more.
  if (queue.length !== area) [queue, claims] = [new Int32Array(area), new Int32Array(area)];
  const cells = board.slice();
  const held = [0, 0];
  const reached = [0, 0];
  const isIn = cards.map(({ out }) => !out);
  let open = area;
  let tail = 0;
  for (let index = 0; index < area; index++) {
    const code = board[index];
    claims[index] = code === Kind.FLOOR ? 0 : CLOSED;
    if (code === Kind.WALL) open--;
    if (kindOf(code) !== Kind.HELD) continue;
    held[seatOf(code)]++;
    if (isIn[seatOf(code)]) queue[tail++] = index;
  }
  const starts = tail;
  for (let head = 0; head < tail; head++) {
    const index = queue[head];
    const claim = head < starts ? 1 << seatOf(board[index]) : claims[index];
    const seat = (claim & 3) - 1;
    if (head >= starts && seat < 2) {
      cells[index] = codeOf(Kind.REACH, seat);
      reached[seat]++;
    }
    const col = index % cols;
    if (col > 0) tail = offer(index - 1, claim + 4, tail);
    if (col < cols - 1) tail = offer(index + 1, claim + 4, tail);
    if (index >= cols) tail = offer(index - cols, claim + 4, tail);
    if (index < area - cols) tail = offer(index + cols, claim + 4, tail);
  }
  /** @param {number[]} counts */
  const shares = (counts) => counts.map((count) => count / Math.max(open, 1));
  return { cells, held: shares(held), reached: shares(reached) };
}

/**
 * Claims a cell unless it has a nearer claim, and gives the queue's new length.
 * @param {number} index
 * @param {number} claim
 * @param {number} tail
 */
function offer(index, claim, tail) {
  const old = claims[index];
  if (old === 0 || old >> 2 === claim >> 2) claims[index] = old | claim;
  if (old !== 0) return tail;
  queue[tail] = index;
  return tail + 1;
}
