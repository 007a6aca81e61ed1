// The standings: a card for each player.

import { colourOf } from "./cells.js";
import { abridged, find, set, write } from "./dom.js";

/** With more players, each gets one line. */
const MOST_FULL_CARDS = 5;
/** A longer name, such as a command, gets smaller letters. */
const LONGEST_NAME = 22;

/** @param {import("./reel.js").Reel} reel @param {import("./ground.js").Ground | undefined} ground */
export function showCards(reel, ground) {
  const { cards, scores, setting, frame } = reel;
  const list = find("#cards", HTMLElement);
  const template = find("#card", HTMLTemplateElement).content;
  while (list.children.length > cards.length) list.lastElementChild?.remove();
  while (list.children.length < cards.length) list.append(template.cloneNode(true));
  list.classList.toggle("crowded", cards.length > MOST_FULL_CARDS);
  const order = [...cards.keys()];
  if (!setting.territorial) {
    order.sort(
      (a, b) =>
        (cards[a].rank ?? 0) - (cards[b].rank ?? 0) ||
        (cards[b].wins ?? 0) - (cards[a].wins ?? 0) ||
        scores[b] - scores[a],
    );
  }
  const room = innerWidth < innerHeight && cards.length > 2 ? 13 : 30;
  const winners = cards.filter(({ rank }) => rank === 0).length;
  list.querySelectorAll("li").forEach((item, place) => {
    const { seat, badge, name, rank, out, note } = cards[order[place]];
    const isChampion = rank === 0 && winners === 1 && cards.length > 1;
    set(item, "style", `--own: ${colourOf(seat)}`);
    item.classList.toggle("out", out && !isChampion);
    item.classList.toggle("champion", isChampion);
    set(item, "title", `${name}\n${note}`);
    write(".badge", badge, item);
    write(".name", abridged(name, room), item);
    write(".note", note, item);
    write(".chance", frame.chances ? `${frame.chances[order[place]]}%` : "", item);
    find(".name", Element, item).classList.toggle("long", name.length > LONGEST_NAME);
    const [first, second = ["", ""]] = statistics(reel, order[place], ground);
    write(".first", first[0], item);
    write(".first + span", ` ${first[1]}${second[0] && " · "}`, item);
    write(".second", second[0], item);
    write(".second + span", second[0] && ` ${second[1]}`, item);
  });
}

/**
 * Each of a player's figures, and what it counts.
 * @param {import("./reel.js").Reel} reel
 * @param {number} who
 * @param {import("./ground.js").Ground | undefined} ground
 */
function statistics({ cards, scores, setting: { unit } }, who, ground) {
  const { wins } = cards[who];
  const parts = [[`${scores[who]}`, scores[who] === 1 ? unit.slice(0, -1) : unit]];
  if (wins !== null) parts.unshift([`${wins}`, wins === 1 ? "round won" : "rounds won"]);
  if (ground)
    parts.push([`${Math.round(100 * (ground.held[who] + ground.reached[who]))}%`, "ground"]);
  return parts;
}
