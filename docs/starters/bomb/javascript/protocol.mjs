// Talks to the Bomb server. The strategy is in bot.mjs.

import { connect } from "node:net";
import { createInterface } from "node:readline";

/**
 * x counts to the right and y down, both from 0.
 * @typedef {{x: number, y: number}} Cell
 */

/**
 * What the server tells us in one tick.
 * @typedef {object} State
 * @property {Cell} me
 * @property {Cell[]} others
 * @property {(Cell & {fuse: number})[]} bombs Fuses count from 5 to 1.
 * @property {string[]} rows "." is floor, "#" a stone and "+" a wall.
 */

/**
 * Makes a state of its lines. Any DEAD or ENDOFROUND before them needs no answer.
 * @param {string[]} lines
 * @returns {State}
 */
function parse(lines) {
  /** @param {string} name */
  const section = (name) => lines.slice(lines.indexOf(name) + 1, lines.indexOf(`END${name}`));
  /** @param {string} line */
  const numbers = (line) => line.split(/[ ,]/).map(Number);
  /** @param {string} name */
  const value = (name) => Number(lines.find((line) => line.startsWith(`${name} `))?.split(" ")[1]);
  const players = section("PLAYERS").map(numbers);
  const bombs = section("BOMBS").map(numbers);
  return {
    me: { x: value("X"), y: value("Y") },
    others: players.map(([_id, x, y]) => ({ x, y })),
    bombs: bombs.map(([x, y, fuse]) => ({ x, y, fuse })),
    rows: section("MAP"),
  };
}

/**
 * Answers each state with the command that `choose` gives, until the server ends.
 * @param {string} name
 * @param {(state: State) => string} choose
 */
export async function play(name, choose) {
  // We use TCP if the server gave us a port, and otherwise stdin and stdout.
  const { BOMB_HOST = "127.0.0.1", BOMB_PORT } = process.env;
  const server = BOMB_PORT ? connect(Number(BOMB_PORT), BOMB_HOST) : undefined;
  const outgoing = server ?? process.stdout;
  outgoing.write(`NAME ${name}\n`);

  // A "data" event may hold half a state, or several, so we read by lines.
  let lines = [];
  for await (const line of createInterface({ input: server ?? process.stdin })) {
    lines.push(line);
    if (line === "ENDMAP") {
      outgoing.write(`${choose(parse(lines))}\n`);
      lines = [];
    }
  }
}

/**
 * Draws in a replay: a "mark" or a "path", or on one cell a "label" or "heat" of `text`.
 * @param {string} shape
 * @param {Cell[]} cells
 */
export function draw(shape, cells, text = "") {
  process.stderr.write(`@${shape} ${cells.map(({ x, y }) => `${x} ${y} `).join("")}${text}\n`);
}
