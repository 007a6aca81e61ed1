// The graph on the timeline, in a box of 1000 by 100.

import { colourOf } from "./cells.js";
import { find, svg, write } from "./dom.js";
import { survey } from "./ground.js";
import { Reel } from "./reel.js";

const MOST_SAMPLES = 250;
/** Surveying takes time for each cell, so a huge board gets fewer samples. */
const MOST_CELLS = 2_000_000;

/** @param {import("./reel.js").Film} film @param {boolean} ofChances */
export function drawGraph(film, ofChances) {
  const { territorial, unit } = new Reel(film).setting;
  const [legend, shapes] = ofChances
    ? ["Chance to win", territorial ? chanceBands(film) : lines(film, chancesOf)]
    : territorial
      ? ["Ground: held (bright) and nearest (dim)", groundBands(film)]
      : [unit[0].toUpperCase() + unit.slice(1), lines(film, (reel) => reel.scores)];
  const dividers = film.rounds.slice(1).map((start) => `M${1000 * film.placeOf(start)} 0v100`);
  const middle = territorial ? "M0 50h1000" : "";
  const grid = svg("path", { class: "line", stroke: "#fff3", d: dividers.join("") + middle });
  const { bend } = film;
  if (bend) {
    const d = `M${1000 * film.placeOf(bend)} 0v100`;
    shapes.push(svg("path", { class: "line", stroke: "#fff", "stroke-dasharray": "4", d }));
  }
  find("#graph", Element).replaceChildren(...shapes, grid);
  write("#legend", bend ? `${legend} (squeezed from turn ${film.frames[bend].turn})` : legend);
}

/** @param {Reel} reel */
const chancesOf = (reel) => reel.frame.chances ?? [];

/**
 * Measures the game at even steps along the timeline.
 * @template T
 * @param {import("./reel.js").Film} film
 * @param {(reel: Reel) => T} measure
 * @returns {[x: number, value: T][]}
 */
function sample(film, measure) {
  const reel = new Reel(film);
  const affordable = Math.max(4, Math.floor(MOST_CELLS / reel.cells.length));
  const steps = Math.max(1, Math.min(film.end, MOST_SAMPLES, affordable));
  return Array.from({ length: steps + 1 }, (_, step) => {
    reel.seek(film.positionAt(step / steps));
    return [1000 * film.placeOf(reel.position), measure(reel)];
  });
}

/**
 * A share of the height: from the top for the first seat, and from the bottom for the second.
 * @param {[x: number, shares: number[]][]} samples
 * @param {number} opacity
 */
function bands(samples, opacity) {
  return [0, 1].map((seat) => {
    const edge = 100 * seat;
    const points = samples.map(
      ([x, shares]) => `${x} ${Math.abs(edge - 100 * (shares[seat] ?? 0))}`,
    );
    return svg("path", { d: `M0 ${edge}L${points}L1000 ${edge}`, fill: colourOf(seat), opacity });
  });
}

/** @param {import("./reel.js").Film} film */
function groundBands(film) {
  const samples = sample(film, (reel) => {
    const { held, reached } = survey(reel);
    return { held, all: held.map((share, seat) => share + reached[seat]) };
  });
  /** @param {"held" | "all"} part @param {number} opacity */
  const layer = (part, opacity) =>
    bands(
      samples.map(([x, ground]) => [x, ground[part]]),
      opacity,
    );
  return [...layer("all", 0.38), ...layer("held", 0.9)];
}

/** @param {import("./reel.js").Film} film */
function chanceBands(film) {
  return bands(
    sample(film, (reel) => chancesOf(reel).map((chance) => chance / 100)),
    0.8,
  );
}

/** A line for each card. @param {import("./reel.js").Film} film @param {(reel: Reel) => number[]} measure */
function lines(film, measure) {
  /** @type {number[]} */
  const seats = [];
  const samples = sample(film, (reel) => {
    for (const [who, { seat }] of reel.cards.entries()) seats[who] = seat;
    return [...measure(reel)];
  });
  const top = Math.max(1, ...samples.map(([, values]) => Math.max(...values)));
  return seats.map((seat, who) => {
    const known = samples.filter(([, values]) => who < values.length);
    const points = known.map(([x, values]) => `${x},${95 - (90 * values[who]) / top}`);
    return svg("polyline", { class: "line", points: points.join(" "), stroke: colourOf(seat) });
  });
}
