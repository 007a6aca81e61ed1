// Starts the page, and joins the film, the clock, the view and the server's feed.

import { Address, addressed, addressedPosition } from "./address.js";
import { Controls } from "./controls.js";
import { find, write } from "./dom.js";
import { listen } from "./feed.js";
import { Playback } from "./playback.js";
import { Film, Reel, spelledOut } from "./reel.js";
import { turnOn, View } from "./view.js";

/** How long an embedded game shows its result before it says that it has ended, in milliseconds. */
const CURTAIN = 4500;
/** @type {Partial<Record<State, string>>} */
const NOTICES = { Judging: "Judging…", Lost: "Reconnecting…", Waiting: "Next game to come…" };

/** @typedef {import("./feed.js").FeedState | "Waiting"} State */

class Viewer {
  /** @type {State} */
  #state = "Over";
  #curtain = 0;

  /** @param {Film} film @param {boolean} isLive */
  constructor(film, isLive) {
    this.playback = new Playback(new Reel(film), (step) => this.#show(step));
    this.playback.isEmbedded = isEmbedded;
    this.playback.isStaged = addressed().has("stage");
    this.playback.isLive = isLive;
    this.view = new View(this.playback);
    this.controls = new Controls(this.playback);
    this.address = isEmbedded ? undefined : new Address(Boolean(bookmark));
    this.view.update();
    addEventListener("hashchange", () => this.#followAddress());
    if (isEmbedded) parent.postMessage("gridarena:begun", "*");
    // An address from before the game began is that of an earlier game.
    if (hadBegun && this.#followAddress()) return;
    if (isLive && hadBegun) this.playback.goToNow();
    else this.playback.play();
  }

  /** Shows a film that has grown, or another in its place. @param {Film} film */
  take(film) {
    const { playback } = this;
    const hadEnded = !playback.isLive;
    playback.isLive = !film.frames[film.end].last;
    if (film !== playback.reel.film) {
      // The same game comes again with its analysis, and the viewer keeps its place.
      const isNewGame = !film.frames[0].chances;
      const { position } = playback.reel;
      playback.reel = new Reel(film);
      if (isNewGame) playback.play();
      else playback.reel.seek(position);
      this.view.update();
      playback.show(0);
    } else if (playback.isLive && hadEnded && playback.reel.frame.last) {
      // A record can hold one game after another.
      playback.play();
    }
    this.view.update();
    this.#showProgress();
  }

  /** @param {State} state */
  setState(state) {
    this.#state = state;
    this.#showProgress();
  }

  #followAddress() {
    const position = addressedPosition(this.playback.reel.film);
    if (position !== undefined) this.playback.goTo(position);
    else if (addressed().has("now")) this.playback.goToNow();
    else return false;
    return true;
  }

  /** @param {number} step */
  #show(step) {
    const { reel, isPlaying } = this.playback;
    this.view.show(step);
    this.#showProgress();
    this.address?.follow(this.playback);
    if (isEmbedded && !isPlaying && reel.frame.last) {
      this.#curtain ||= setTimeout(() => parent.postMessage("gridarena:ended", "*"), CURTAIN);
    }
  }

  #showProgress() {
    const { reel, isLive, isFollowing } = this.playback;
    const turns = `Turn ${reel.frame.turn} of ${reel.film.frames[reel.film.end].turn}`;
    write("#turn", this.controls.typed ? `Go to turn ${this.controls.typed}_` : turns);
    const live = isFollowing ? "● Live" : "Jump to now";
    const notice = NOTICES[this.#state];
    const button = find("#now", HTMLElement);
    button.toggleAttribute("hidden", !isLive && (!notice || this.#state === "Lost"));
    button.classList.toggle("live", isFollowing && !notice);
    write("#now", notice ?? live);
  }
}

const isEmbedded = addressed().has("embed");
document.body.classList.toggle("embed", isEmbedded);
turnOn("#sound", addressed().has("sound"));
addEventListener("message", ({ source, data }) => {
  if (isEmbedded && source === parent) turnOn("#sound", data === "gridarena:sound");
});

// A saved copy of a live page has a bookmark, and no server to ask.
const bookmark = location.protocol.startsWith("http") && find("#bookmark", Element).textContent;
/** @type {import("./reel.js").Frame[]} */
const framesInPage = JSON.parse(find("#frames", Element).textContent).map(spelledOut);
const hadBegun = framesInPage.length > 0;
let current = new Film();
/** @type {Viewer | undefined} */
let viewer;
/** Whether the frames have started over, and have not all come yet. */
let isRefilling = false;

/** @param {import("./reel.js").Frame[]} frames */
function receive(frames) {
  for (const frame of frames) current.push(frame);
  if (current.end < 0 || isRefilling) return;
  if (viewer) viewer.take(current);
  else viewer = new Viewer(current, Boolean(bookmark) && !current.frames[current.end].last);
}

write("#caption", "Waiting for the game to begin…");
receive(framesInPage);
if (bookmark) {
  listen(bookmark, {
    onFrames: receive,
    onReset() {
      [current, isRefilling] = [new Film(), true];
    },
    onState(state) {
      isRefilling &&= state === "Lost";
      receive([]);
      viewer?.setState(current.end < 0 && state !== "Lost" ? "Waiting" : state);
    },
  });
}
