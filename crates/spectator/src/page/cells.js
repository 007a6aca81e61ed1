// Cells as spectator's cell.rs and patch.rs write them, and the players' colours.

/** A cell's code has its kind in the low four bits, and a seat above them. */
export const Kind = {
  FLOOR: 0,
  GRASS: 1,
  REACH: 2,
  DANGER: 3,
  STONE: 4,
  WALL: 5,
  HELD: 6,
  FRESH: 7,
  BETTER: 8,
  REFUSED: 9,
  FLAME: 10,
};

/** @param {number} code */
export const kindOf = (code) => code & 15;
/** @param {number} code */
export const seatOf = (code) => code >> 4;
/** @param {number} kind @param {number} seat */
export const codeOf = (kind, seat) => kind | (seat << 4);

const CODE_BITS = 6;
const DIGITS = new Uint8Array(128);
for (const [value, digit] of [
  ..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
].entries()) {
  DIGITS[digit.charCodeAt(0)] = value;
}

/**
 * Visits each entry of a patch.
 * @param {string | undefined} patch
 * @param {(index: number, code: number) => void} visit
 */
export function unpack(patch, visit) {
  if (!patch) return;
  const width = DIGITS[patch.charCodeAt(0)] + CODE_BITS;
  let [bits, count] = [0, 0];
  for (let place = 1; place < patch.length; place++) {
    bits = (bits << 6) | DIGITS[patch.charCodeAt(place)];
    count += 6;
    if (count < width) continue;
    count -= width;
    const entry = bits >>> count;
    bits &= (1 << count) - 1;
    visit(entry >>> CODE_BITS, entry & ((1 << CODE_BITS) - 1));
  }
}

/** In the terminal's order of hues. The first two differ in lightness too. */
const COLOURS = "#45e0f5 #ff4f9e #ffd83d #f2f2f2 #a4f04a #b28dff #ff9166 #4a9dff".split(" ");

/** @param {number} seat */
export const colourOf = (seat) => COLOURS[seat] ?? `hsl(${(seat * 137.5) % 360} 85% 70%)`;
