// The list of events, their markers on the timeline, and the choice of rounds.

import { colourOf } from "./cells.js";
import { find, html } from "./dom.js";

/** @type {Record<string, string>} */
const SIGNS = {
  result: "★",
  fault: "!",
  left: "!",
  death: "✕",
  mistake: "?",
  slide: "↘",
  luck: "~",
  out: "■",
};

const WEIGHTS = ["luck", "death", "out", "result", "mistake", "slide", "left", "fault"];

export class EventList {
  #list = find("#events", HTMLElement);
  #rounds = find("#round", HTMLSelectElement);
  /** @type {{position: number, row: HTMLElement, marker: HTMLElement}[]} */
  #entries = [];
  /** @type {import("./reel.js").Film | undefined} */
  #film;
  #revision = 0;
  /** @type {HTMLElement | undefined} */
  #latest;

  /** @param {(position: number) => void} goTo */
  constructor(goTo) {
    this.goTo = goTo;
    this.#rounds.addEventListener("change", () => goTo(Number(this.#rounds.value)));
  }

  /** Catches up with a film that is new, or has grown. @param {import("./reel.js").Film} film */
  update(film) {
    if (film !== this.#film) this.#rounds.length = 0;
    if (film !== this.#film || film.revision !== this.#revision) this.#build(film);
    this.#placeMarkers(film);
    for (const position of film.rounds.slice(this.#rounds.length)) {
      this.#rounds.add(new Option(`Round ${film.frames[position].round}`, `${position}`));
    }
    this.#rounds.hidden = film.rounds.length < 2;
  }

  /** @param {import("./reel.js").Reel} reel */
  show({ film, position: now }) {
    const round = film.rounds.findLastIndex((start) => start <= now);
    if (this.#rounds.selectedIndex !== round) this.#rounds.selectedIndex = round;
    for (const { position, row } of this.#entries) {
      row.classList.toggle("future", position > now);
      row.classList.toggle("current", position === now);
    }
    const latest = this.#entries.findLast(({ position }) => position <= now)?.row;
    if (latest === this.#latest) return;
    this.#latest = latest;
    // Unlike scrollIntoView, this leaves the page itself where it is.
    const { scrollTop, clientHeight } = this.#list;
    const [top, height] = [latest?.offsetTop ?? 0, latest?.offsetHeight ?? 0];
    // On a phone only the top of the list is above the fold.
    const least = innerWidth > innerHeight ? Math.max(scrollTop, top + height - clientHeight) : top;
    this.#list.scrollTop = Math.min(top, least);
  }

  /** Where markers would overlap, the weightier stays. @param {import("./reel.js").Film} film */
  #placeMarkers(film) {
    const { clientWidth, clientHeight: side } = find("#markers", Element);
    /** @type {number[]} */
    const taken = [];
    const weight = (/** @type {HTMLElement} */ marker) => WEIGHTS.indexOf(marker.className);
    const byWeight = [...this.#entries].sort((a, b) => weight(b.marker) - weight(a.marker));
    for (const { position, marker } of byWeight) {
      const share = film.placeOf(position);
      marker.style.left = `${100 * share}%`;
      marker.hidden = taken.some((other) => Math.abs(other - share) * clientWidth < side);
      if (!marker.hidden) taken.push(share);
    }
  }

  /** @param {import("./reel.js").Film} film */
  #build(film) {
    [this.#film, this.#revision] = [film, film.revision];
    const markers = find("#markers", Element);
    this.#list.replaceChildren();
    markers.replaceChildren();
    this.#entries = film.events.map(({ position, turn, kind, seat, text }) => {
      const [row, marker] = [html("button"), html("button", SIGNS[kind])];
      row.append(html("b", SIGNS[kind]), html("time", `${turn}`), html("span", text));
      Object.assign(marker, { title: `Turn ${turn}: ${text}`, tabIndex: -1 });
      for (const button of [row, marker]) {
        button.className = kind;
        if (seat !== undefined) button.style.setProperty("--own", colourOf(seat));
        button.addEventListener("click", () => this.goTo(position));
      }
      this.#list.appendChild(html("li")).append(row);
      markers.append(marker);
      return { position, row, marker };
    });
  }
}
