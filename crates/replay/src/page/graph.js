// The score graph.

import { colourOf } from "./board.js";

/** @typedef {[step: number, score: number]} Mark */
/** @typedef {{marks: Mark[], victories: Mark[], score: number, wins: number}} Course */

/**
 * Fills `svg`, which is 1000 by 100, and returns its legend.
 * @param {Element} svg
 * @param {import("./reel.js").Frame[]} frames
 */
export function drawGraph(svg, frames) {
  const courses = coursesOf(frames);
  const top = courses
    .flatMap(({ marks }) => marks)
    .reduce((top, [, score]) => Math.max(top, score), 0);
  courses.forEach(({ marks, victories, score }, who) => {
    const place = (/** @type {Mark} */ [step, score]) =>
      `${(1000 * step) / Math.max(frames.length - 1, 1)},${94 - (70 * score) / Math.max(top, 1)}`;
    const course = line(svg, [...marks.map(place), place([frames.length - 1, score])], who, 2.5);
    // Scores are often level, so every line but the first has gaps that the others show through.
    if (who > 0) course.setAttribute("stroke-dasharray", `6 ${4 + 4 * who}`);
    svg.append(course);
    for (const mark of victories) svg.append(line(svg, [place(mark), place(mark)], who, 11));
  });
  const hasRounds = courses.some(({ victories }) => victories.length > 0);
  return `Score, from 0 to ${top}${hasRounds ? ". A dot is a round won." : ""}`;
}

/** @param {import("./reel.js").Frame[]} frames */
function coursesOf(frames) {
  /** @type {Course[]} */
  const courses = [];
  frames.forEach(({ setting, scores = [], cards = [] }, step) => {
    for (let who = 0; who < (setting?.players ?? 0); who++) {
      courses[who] ??= { marks: [], victories: [], score: 0, wins: 0 };
      courses[who].score = 0;
      courses[who].marks.push([step, 0]);
    }
    for (const [who, score] of scores) {
      courses[who].marks.push([step - 1, courses[who].score], [step, score]);
      courses[who].score = score;
    }
    for (const [who, { wins }] of cards) {
      const course = courses[who];
      if (!setting && (wins ?? 0) > course.wins) course.victories.push([step, course.score]);
      course.wins = wins ?? 0;
    }
  });
  return courses;
}

/** @param {Element} svg @param {string[]} points @param {number} who @param {number} width */
function line(svg, points, who, width) {
  const element = document.createElementNS(svg.namespaceURI, "polyline");
  element.setAttribute("points", points.join(" "));
  element.setAttribute("stroke", colourOf(who));
  element.setAttribute("stroke-width", String(width));
  return element;
}
