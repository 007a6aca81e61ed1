#!/usr/bin/env node
// A Bomb bot to start from. To debug it, print with console.error.

import { play } from "./protocol.mjs";

/** @import { Cell, State } from "./protocol.mjs" */

const STEPS = { UP: [0, -1], DOWN: [0, 1], LEFT: [-1, 0], RIGHT: [1, 0] };
const REACH = 2; // The cells that a blast goes in each direction.
const ESCAPE_STEPS = 4; // The moves that we get after laying a bomb.

/** @type {(state: State, cell: Cell) => string} */
const tile = (state, { x, y }) => state.rows[y]?.[x] ?? "+";

/** @type {(cells: Cell[], cell: Cell) => boolean} */
const includes = (cells, { x, y }) => cells.some((cell) => cell.x === x && cell.y === y);

/**
 * The cells beside one, each with the move that leads there.
 * @param {Cell} cell
 */
function neighbours({ x, y }) {
  return Object.entries(STEPS).map(([move, [dx, dy]]) => ({ move, x: x + dx, y: y + dy }));
}

/**
 * Whether we can step onto a cell.
 * @param {State} state
 * @param {Cell} cell
 */
function isOpen(state, cell) {
  return tile(state, cell) === "." && !includes(state.bombs, cell) && !includes(state.others, cell);
}

/**
 * The cells that a bomb will burn.
 * @param {State} state
 * @param {Cell} bomb
 */
function blast(state, bomb) {
  const cells = [bomb];
  for (const [dx, dy] of Object.values(STEPS)) {
    for (let distance = 1; distance <= REACH; distance++) {
      const cell = { x: bomb.x + dx * distance, y: bomb.y + dy * distance };
      if (tile(state, cell) !== ".") break;
      cells.push(cell);
    }
  }
  return cells;
}

/**
 * The first move of the shortest way out of danger, if there is one.
 * @param {State} state
 * @param {Cell[]} danger
 */
function wayOut(state, danger) {
  let reached = neighbours(state.me);
  for (let steps = 1; steps <= ESCAPE_STEPS; steps++) {
    reached = reached.filter((cell) => isOpen(state, cell));
    const safe = reached.find((cell) => !includes(danger, cell));
    if (safe) return safe.move;
    // Each cell further on remembers the first move toward it.
    reached = reached.flatMap((at) => neighbours(at).map((next) => ({ ...next, move: at.move })));
  }
  return undefined;
}

// Numbers that look random but are the same in each run, so that --seed repeats a game.
let luck = 1;

/**
 * Flees, or else bombs a stone, or else wanders. This is the part to improve.
 * @param {State} state
 */
function choose(state) {
  const danger = state.bombs.flatMap((bomb) => blast(state, bomb));
  if (includes(danger, state.me)) return wayOut(state, danger) ?? "WAIT";

  const around = neighbours(state.me);
  const byAStone = around.some((cell) => tile(state, cell) === "#");
  if (byAStone && state.bombs.length === 0 && wayOut(state, blast(state, state.me))) return "BOMB";

  const safe = around.filter((cell) => isOpen(state, cell) && !includes(danger, cell));
  luck = (luck * 75) % 65537;
  return safe.length > 0 ? safe[luck % safe.length].move : "WAIT";
}

await play("Starter", choose);
