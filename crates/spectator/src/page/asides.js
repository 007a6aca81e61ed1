// What the bots wrote to stderr on the turn on show, and what they drew with it.
import { colourOf } from "./cells.js";
import { find, html, svg } from "./dom.js";

/** @type {import("./reel.js").Aside[] | undefined} */
let asidesShown;

/** @param {import("./reel.js").Reel} reel */
export function showAsides({ film, frame, cards }) {
  const [panel, asides] = [find("#stderr", HTMLElement), film.asides.get(frame.turn)];
  panel.toggleAttribute("hidden", film.asides.size === 0);
  if (asides === asidesShown) return;
  asidesShown = asides;
  const [text, drawing] = [document.createDocumentFragment(), document.createDocumentFragment()];
  for (const [, who, words, shapes] of asides ?? []) {
    const color = colourOf(cards[who]?.seat ?? who);
    for (const line of words) {
      const badge = html("b", `${cards[who]?.badge ?? "?"} `);
      badge.style.color = color;
      text.append(badge, `${line}\n`);
    }
    drawing.appendChild(svg("g", { color })).append(...heatMap(shapes), ...outlines(shapes));
  }
  panel.replaceChildren(text);
  find("#drawing", Element).replaceChildren(drawing);
}

/** A path for each of a few shades, from the lowest number to the highest. @param {import("./reel.js").Shape[]} shapes */
function heatMap(shapes) {
  const cells = shapes.flatMap(({ heat: [[row, col], numbers] = [[0, 0], []] }) =>
    numbers.flatMap((number, step) => (number === null ? [] : [{ row, col: col + step, number }])),
  );
  const low = cells.reduce((least, it) => Math.min(least, it.number), Infinity);
  const high = cells.reduce((most, it) => Math.max(most, it.number), -Infinity);
  const shades = Array.from({ length: 16 }, () => "");
  for (const { row, col, number } of cells) {
    shades[Math.round((15 * (number - low)) / (high - low)) || 0] += `M${col} ${row}h1v1h-1z`;
  }
  const fill = (/** @type {number} */ shade) => `hsl(${260 - 14 * shade} 90% ${30 + 2 * shade}%)`;
  return shades.flatMap((d, shade) =>
    d ? [svg("path", { class: "heat", d, fill: fill(shade) })] : [],
  );
}

/** @param {import("./reel.js").Shape[]} shapes */
function outlines(shapes) {
  return shapes.flatMap(({ mark, path, label }) => {
    const boxes = mark?.map(([row, col]) => `M${col + 0.1} ${row + 0.1}h.8v.8h-.8z`).join("");
    const line = path?.map(([row, col]) => `${col + 0.5} ${row + 0.5}`);
    if (label) return [svg("text", { x: label[0][1] + 0.5, y: label[0][0] + 0.5 }, label[1])];
    return boxes || line ? [svg("path", { class: "outline", d: boxes ?? `M${line}` })] : [];
  });
}
