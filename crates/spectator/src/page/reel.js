// The game's frames, as json.rs writes them, and the picture at one of them.

import { unpack } from "./cells.js";

/**
 * @typedef {object} Setting
 * @property {string} game
 * @property {string} title
 * @property {string} subtitle
 * @property {number} rows
 * @property {number} cols
 * @property {number} pace Steps a second.
 * @property {string} unit What a score counts.
 * @property {boolean} territorial
 * @property {boolean} columnFirst
 *
 * @typedef {object} Card
 * @property {number} seat
 * @property {string} badge
 * @property {string} name
 * @property {number | null} wins
 * @property {number | null} rank
 * @property {boolean} out
 * @property {string} note
 *
 * @typedef {{turn: number, kind: string, who: number | null, text: string, amends: boolean}} Happening
 * @typedef {Happening & {position: number, seat: number | undefined}} Timed
 *
 * @typedef {[row: number, col: number]} Place
 * @typedef {{mark?: Place[], path?: Place[], label?: [Place, string], heat?: [Place, (number | null)[]]}} Shape
 * @typedef {[turn: number, who: number, words: string[], shapes: Shape[]]} Aside
 *
 * @typedef {object} Frame
 * @property {Setting} [setting] Starts from a blank picture. The first frame has one.
 * @property {string} [cells] A patch of lasting changes.
 * @property {[who: number, Card][]} [cards]
 * @property {[who: number, score: number][]} [scores]
 * @property {Happening[]} [events]
 * @property {Aside[]} [asides]
 * @property {number} [countdown] The ticks until sudden death.
 * @property {number} turn
 * @property {number} [round]
 * @property {string} caption
 * @property {{who: number | null, text: string}} [banner]
 * @property {boolean} [last]
 * @property {boolean} [alarm]
 * @property {string} [marks] A patch for this frame only.
 * @property {[who: number, row: number, col: number, pose: number][]} [figures]
 * @property {[row: number, col: number, fuse: number, owner: number | null][]} [bombs]
 * @property {[rows: number, cols: number, stars: string]} [piece]
 * @property {number[]} [chances] In hundredths.
 * @property {boolean} [decided] Whether those leave no doubt from here on.
 * @property {string} [advice]
 */

/** The least share of the timeline for the part of a judged game that was undecided. */
const UNDECIDED_SHARE = 0.8;

/**
 * A plain move of Filler may come as a list.
 * @param {Frame | [string, [number, number][], number, string, string, number, number, string]} frame
 * @returns {Frame}
 */
export function spelledOut(frame) {
  if (!Array.isArray(frame)) return frame;
  const [cells, scores, turn, caption, marks, ...piece] = frame;
  return { cells, scores, turn, caption, marks, piece };
}

/** The frames so far, with their events and rounds. */
export class Film {
  /** @type {Frame[]} */
  frames = [];
  /** In the order in which they happened. @type {Timed[]} */
  events = [];
  /** The first frame of each round. @type {number[]} */
  rounds = [];
  /** The bots' stderr, by turn. @type {Map<number, Aside[]>} */
  asides = new Map();
  /** It goes up whenever the events change. */
  revision = 0;
  /** The first frame in which the game is decided. @type {number | undefined} */
  #decided;
  /** Each card's, as of the last frame. @type {number[]} */
  #seats = [];

  get end() {
    return this.frames.length - 1;
  }

  /** @param {Frame} frame */
  push(frame) {
    const isFresh = frame.setting || this.frames[this.end].banner;
    this.frames.push(frame);
    if (frame.decided) this.#decided ??= this.end;
    if (isFresh && frame.round && !frame.banner) this.rounds.push(this.end);
    for (const [who, { seat }] of frame.cards ?? []) this.#seats[who] = seat;
    for (const aside of frame.asides ?? []) {
      this.asides.set(aside[0], [...(this.asides.get(aside[0]) ?? []), aside]);
    }
    for (const event of frame.events ?? []) this.#note(event, frame.turn);
  }

  /** The frame from which the timeline is squeezed, if it is. */
  get bend() {
    return this.#decided && this.#decided < UNDECIDED_SHARE * this.end ? this.#decided : undefined;
  }

  /** How far along the timeline a frame lies, from 0 to 1. @param {number} position */
  placeOf(position) {
    const { bend, end } = this;
    if (!bend) return position / Math.max(end, 1);
    return bent(position, [bend, end], [UNDECIDED_SHARE, 1]);
  }

  /** The frame at such a place. @param {number} place */
  positionAt(place) {
    const { bend, end } = this;
    return Math.round(bend ? bent(place, [UNDECIDED_SHARE, 1], [bend, end]) : place * end);
  }

  /** The first frame of a turn, or the last frame if there is no such turn yet. @param {number} turn */
  positionOf(turn) {
    let [low, high] = [0, this.end];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.frames[middle].turn < turn) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** @param {Happening} event @param {number} now */
  #note(event, now) {
    this.revision++;
    const { amends, kind, who, turn } = event;
    const old = this.events.findLastIndex((it) => amends && it.kind === kind && it.who === who);
    if (old >= 0) this.events.splice(old, 1);
    const position = turn === now ? this.end : this.positionOf(turn);
    const place = this.events.findLastIndex((it) => it.position <= position) + 1;
    this.events.splice(place, 0, { ...event, position, seat: this.#seats[who ?? -1] });
  }
}

/**
 * Maps a value from one scale to another. Each starts at 0, and is given by its bend and its end.
 * @param {number} value @param {number[]} from @param {number[]} to
 */
function bent(value, [bend, end], [newBend, newEnd]) {
  if (value <= bend) return (value / bend) * newBend;
  return newBend + ((value - bend) / (end - bend)) * (newEnd - newBend);
}

/** A place in a film that has at least one frame, and the picture there. */
export class Reel {
  position = -1;
  cells = new Uint8Array();
  /** @type {Card[]} */
  cards = [];
  /** @type {number[]} */
  scores = [];

  /** @param {Film} film */
  constructor(film) {
    this.film = film;
    this.setting = /** @type {Setting} */ (film.frames[0].setting);
    this.seek(0);
  }

  get frame() {
    return this.film.frames[this.position];
  }

  /** @param {number} wanted */
  seek(wanted) {
    const position = Math.max(0, Math.min(wanted, this.film.end));
    const first = position < this.position ? 0 : this.position + 1;
    for (let index = first; index <= position; index++) this.#apply(this.film.frames[index]);
    this.position = position;
  }

  /** @param {Frame} frame */
  #apply({ setting, cells, cards, scores }) {
    if (setting) {
      this.setting = setting;
      this.cells = new Uint8Array(setting.rows * setting.cols);
      [this.cards, this.scores] = [[], []];
    }
    unpack(cells, (index, code) => {
      this.cells[index] = code;
    });
    for (const [who, card] of cards ?? []) this.cards[who] = card;
    for (const [who, score] of scores ?? []) this.scores[who] = score;
  }
}
