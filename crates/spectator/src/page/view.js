// Everything on the page that shows the reel.

import { drawBombs, drawFigures } from "./actors.js";
import { showAsides } from "./asides.js";
import { Board } from "./board.js";
import { showCards } from "./cards.js";
import { colourOf, Kind, kindOf, unpack } from "./cells.js";
import { find, set, write } from "./dom.js";
import { EventList } from "./events.js";
import { drawGraph } from "./graph.js";
import { survey } from "./ground.js";
import { drawMarks, drawPiece } from "./marks.js";
import { Readout } from "./readout.js";
import { Sound } from "./sound.js";

/** A growing game's graph is drawn again no more often than this, in milliseconds. */
const GRAPH_INTERVAL = 700;
/** So near to sudden death, its countdown turns red. */
const LAST_TICKS = 40;

/** @param {string} selector */
const isOn = (selector) => find(selector, Element).getAttribute("aria-pressed") === "true";
/** @param {string} selector @param {boolean} on */
export const turnOn = (selector, on) =>
  find(selector, Element).setAttribute("aria-pressed", `${on}`);

export class View {
  #board = new Board();
  #sound = new Sound();
  /** The frame that was shown last. */
  #position = 0;
  #graphTimer = 0;
  /** @type {import("./reel.js").Film | undefined} */
  #film;

  /** @param {import("./playback.js").Playback} playback */
  constructor(playback) {
    this.playback = playback;
    this.events = new EventList((position) => playback.goTo(position));
    this.readout = new Readout(() => playback.show(0));
    for (const selector of ["#reach", "#chances", "#sound"]) {
      find(selector, Element).addEventListener("click", () => {
        turnOn(selector, !isOn(selector));
        this.#drawTimeline();
        playback.show(0);
      });
    }
    new ResizeObserver(() => {
      this.#board.forget();
      playback.show(0);
    }).observe(find("#stage", Element));
  }

  /** Catches up with a film that is new, or has grown. */
  update() {
    const { film, setting, frame } = this.playback.reel;
    find("#scrubber", HTMLInputElement).max = `${film.end}`;
    if (film === this.#film) {
      this.#graphTimer ||= setTimeout(() => this.#drawTimeline(), GRAPH_INTERVAL);
      return;
    }
    this.#film = film;
    const isJudged = Boolean(frame.chances);
    find("#reach", HTMLElement).hidden = !setting.territorial;
    find("#hand", HTMLElement).hidden = !setting.territorial;
    find("#chances", HTMLElement).hidden = !isJudged;
    find("#moment", Element).classList.toggle("brief", !isJudged && !setting.territorial);
    find("#moment", Element).classList.toggle("judged", isJudged);
    turnOn("#reach", isJudged || this.playback.isEmbedded);
    turnOn("#chances", isJudged);
    this.#drawTimeline();
  }

  /** @param {number} step The seconds in which to glide there, or 0 for a cut. */
  show(step) {
    const { reel, isPlaying } = this.playback;
    const ground = reel.setting.territorial ? survey(reel) : undefined;
    const cells = (ground && isOn("#reach") ? ground.cells : reel.cells).slice();
    unpack(reel.frame.marks, (index, code) => {
      if (kindOf(code) === Kind.FRESH) cells[index] = code;
    });
    this.#board.draw(reel.setting, cells);
    this.readout.show(reel, ground?.cells ?? reel.cells);
    // At speed, advice would only flicker.
    drawMarks(reel, !isPlaying, step);
    write("#advice", isPlaying ? "" : (reel.frame.advice ?? ""));
    if (reel.setting.territorial) drawPiece(reel.frame);
    drawBombs(reel);
    drawFigures(reel, step);
    showAsides(reel);
    this.#sound.isOn = isOn("#sound");
    if (reel.position > this.#position && (isPlaying || reel.frame.last)) {
      this.#sound.play(reel.frame, reel.film.frames[this.#position]);
    }
    this.#position = reel.position;
    showCards(reel, ground);
    this.events.show(reel);
    showWords(reel);
    write("#play", isPlaying ? "Pause" : "Play");
    const progress = reel.film.placeOf(reel.position);
    find("#scrubber", HTMLInputElement).valueAsNumber = progress * reel.film.end;
    find("#future", HTMLElement).style.translate = `${100 * progress}%`;
  }

  #drawTimeline() {
    const { film } = this.playback.reel;
    this.#graphTimer = 0;
    drawGraph(film, isOn("#chances"));
    this.events.update(film);
    this.events.show(this.playback.reel);
  }
}

/** @param {import("./reel.js").Reel} reel */
function showWords({ setting, cards, frame: { caption, banner, alarm = false, countdown } }) {
  const names =
    cards.length > 4 ? `${cards.length} players` : cards.map((it) => it.name).join(" vs ");
  write("title", `${[setting.game, setting.title].filter(Boolean).join(", ")}: ${names}`);
  write("#game", setting.game);
  write("#title", setting.title);
  write("#subtitle", setting.subtitle);
  write("#caption", caption);
  const clock = find("#countdown", HTMLElement);
  write("#countdown", alarm ? "Sudden death!" : `Sudden death in ${countdown}`);
  clock.toggleAttribute("hidden", Boolean(banner) || (!alarm && countdown === undefined));
  clock.classList.toggle("near", alarm || (countdown ?? 0) <= LAST_TICKS);
  write("#banner", banner?.text ?? "");
  const [element, winner] = [find("#banner", HTMLElement), cards[banner?.who ?? -1]];
  element.toggleAttribute("hidden", !banner);
  set(element, "style", `--own: ${winner ? colourOf(winner.seat) : "var(--text)"}`);
  find("#arena", Element).classList.toggle("alarm", alarm);
}
