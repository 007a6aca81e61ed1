// The keys, the buttons and the timeline.

import { find } from "./dom.js";

const MOST_DIGITS = 9;

export class Controls {
  /** The digits so far of a turn to go to. */
  typed = "";
  #speed = find("#speed", HTMLSelectElement);

  /** @param {import("./playback.js").Playback} playback */
  constructor(playback) {
    this.playback = playback;
    const scrubber = find("#scrubber", HTMLInputElement);
    scrubber.addEventListener("input", () => {
      const { film } = playback.reel;
      playback.goTo(film.positionAt(scrubber.valueAsNumber / Math.max(film.end, 1)));
    });
    this.#speed.addEventListener("change", () => this.#changeSpeed(0));
    this.#changeSpeed(0);
    find("#play", Element).addEventListener("click", () => playback.toggle());
    find("#back", Element).addEventListener("click", () => this.#step(-1));
    find("#forward", Element).addEventListener("click", () => this.#step(1));
    find("#now", Element).addEventListener("click", () => playback.goToNow());
    addEventListener("keydown", (event) => this.#onKey(event));
    // Space is for playing, unless someone has come to a button by the keyboard.
    addEventListener("click", ({ target, detail }) => {
      if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
    });
    this.#watchTimeline();
  }

  #watchTimeline() {
    const timeline = find("#timeline", HTMLElement);
    /** @param {MouseEvent} event */
    const seek = ({ clientX }) => {
      const { left, width } = timeline.getBoundingClientRect();
      this.playback.goTo(this.playback.reel.film.positionAt((clientX - left) / width));
    };
    timeline.addEventListener("click", seek);
    timeline.addEventListener("pointermove", (event) => {
      // A finger that moves up or down is scrolling.
      const isSideways = Math.abs(event.movementX) > Math.abs(event.movementY);
      if (event.buttons === 1 && isSideways) seek(event);
    });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target } = event;
    // Some keyboards need AltGr for a bracket, which Windows reports as Ctrl and Alt.
    const isShortcut = (event.ctrlKey || event.altKey || event.metaKey) && !"[]".includes(key);
    const isOwn =
      (target instanceof HTMLSelectElement && /^(Arrow(Up|Down)| )$/.test(key)) ||
      (target instanceof HTMLButtonElement && key === " ");
    const action = this.#typing(key) ?? this.#moving(key.length === 1 ? key.toLowerCase() : key);
    if (isShortcut || event.metaKey || isOwn || !action) return;
    event.preventDefault();
    if (!this.#typing(key)) this.typed = "";
    action();
  }

  /** What a key does to the turn that is being typed, if anything. @param {string} key */
  #typing(key) {
    const { playback, typed } = this;
    /** @param {string} digits */
    const retype = (digits) => () => {
      this.typed = digits.slice(0, MOST_DIGITS);
      if (key === "Enter") playback.goTo(playback.reel.film.positionOf(Number(typed)));
      else playback.show(0);
    };
    if (/^\d$/.test(key)) return retype(typed + key);
    if (typed && key === "Backspace") return retype(typed.slice(0, -1));
    return typed && (key === "Enter" || key === "Escape") ? retype("") : undefined;
  }

  /** What any other key does, if anything. @param {string} key */
  #moving(key) {
    const { playback } = this;
    const { film, position } = playback.reel;
    const [leap, events] = [Math.ceil(film.end / 10), film.events.map((it) => it.position)];
    /** @param {number[]} stops */
    const back = (stops) => playback.goTo(stops.findLast((stop) => stop < position) ?? position);
    /** @param {number[]} stops */
    const on = (stops) => playback.goTo(stops.find((stop) => stop > position) ?? position);
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => playback.toggle(),
      ArrowLeft: () => this.#step(-1),
      ArrowRight: () => this.#step(1),
      ArrowUp: () => this.#changeSpeed(1),
      ArrowDown: () => this.#changeSpeed(-1),
      PageUp: () => this.#step(-leap),
      PageDown: () => this.#step(leap),
      Home: () => playback.goTo(0),
      End: () => playback.goToNow(),
      p: () => back(events),
      n: () => on(events),
      "[": () => back(film.rounds),
      "]": () => on(film.rounds),
      t: () => find("#reach", HTMLElement).click(),
    };
    return actions[key];
  }

  /** @param {number} by */
  #step(by) {
    this.playback.goTo(this.playback.reel.position + by);
  }

  /** The list has the fastest at its top, so Up means faster in it too. @param {number} faster */
  #changeSpeed(faster) {
    const list = this.#speed;
    list.selectedIndex = Math.max(0, Math.min(list.selectedIndex - faster, list.length - 1));
    this.playback.speed = Number(list.value);
  }
}
