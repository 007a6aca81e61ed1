// The game's frames, as page.rs writes them, and the picture at one of them.

/**
 * @typedef {{game: string, subtitle: string, rows: number, cols: number, players: number, pace: number}} Setting
 * @typedef {{badge: string, name: string, wins: number | null, out: boolean, note: string}} Card
 * @typedef {object} Frame
 * @property {Setting} [setting] Starts from a blank picture. The first frame has one.
 * @property {number[]} cells An index and a code, by turns.
 * @property {[number, Card][]} [cards]
 * @property {[number, number][]} [scores]
 * @property {number} turn
 * @property {string} caption
 * @property {[owner: number, rows: number, cols: number, stars: number[]]} [piece]
 */

/** A cell's code has its kind in the low four bits, and a player or a fuse above them. */
export const Kind = {
  FLOOR: 0,
  STONE: 1,
  WALL: 2,
  HELD: 3,
  FRESH: 4,
  REFUSED: 5,
  FALLEN: 6,
  FLAME: 7,
  BOMB: 8,
  PLAYER: 9,
  PLAYER_ON_BOMB: 10,
};

export class Reel {
  position = -1;
  cells = new Uint32Array();
  /** @type {Card[]} */
  cards = [];
  /** @type {number[]} */
  scores = [];

  /** @param {Frame[]} frames */
  constructor(frames) {
    this.frames = frames;
    this.end = frames.length - 1;
    this.setting = /** @type {Setting} */ (frames[0].setting);
    this.seek(0);
  }

  get frame() {
    return this.frames[this.position];
  }

  /** @param {number} wanted */
  seek(wanted) {
    const position = Math.max(0, Math.min(wanted, this.end));
    const first = position < this.position ? 0 : this.position + 1;
    for (let index = first; index <= position; index++) this.#apply(this.frames[index]);
    this.position = position;
  }

  /** @param {Frame} frame */
  #apply({ setting, cells, cards = [], scores = [] }) {
    if (setting) {
      this.setting = setting;
      this.cells = new Uint32Array(setting.rows * setting.cols);
      this.cards = [];
      this.scores = Array(setting.players).fill(0);
    }
    for (let i = 0; i < cells.length; i += 2) this.cells[cells[i]] = cells[i + 1];
    for (const [who, card] of cards) this.cards[who] = card;
    for (const [who, score] of scores) this.scores[who] = score;
  }
}
