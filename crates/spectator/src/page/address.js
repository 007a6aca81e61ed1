// The part of the address after `#`: `turn=12`, with `&step=1` for a later frame of that turn, or
// `now` for a live game as it happens, or `embed`.

/** Browsers refuse an address that changes too often, so each change spends one of these. */
const MOST_CHANGES = 30;
const MILLISECONDS_A_CHANGE = 500;

export const addressed = () => new URLSearchParams(location.hash.slice(1));

/** The frame that the address names, if it names one. @param {import("./reel.js").Film} film */
export function addressedPosition(film) {
  const [turn, step] = ["turn", "step"].map((name) =>
    Number.parseInt(addressed().get(name) ?? "", 10),
  );
  return Number.isNaN(turn) ? undefined : film.positionOf(turn) + (step || 0);
}

export class Address {
  #wanted = "";
  #changesLeft = MOST_CHANGES;

  #isServed;

  /** @param {boolean} isServed Whether a server sends the frames. */
  constructor(isServed) {
    this.#isServed = isServed;
    setInterval(() => {
      this.#changesLeft = Math.min(this.#changesLeft + 1, MOST_CHANGES);
      this.#write();
    }, MILLISECONDS_A_CHANGE);
    addEventListener("hashchange", () => {
      this.#wanted = "";
    });
  }

  /** @param {import("./playback.js").Playback} playback */
  follow({ reel: { film, frame, position }, isPlaying, isFollowing }) {
    const step = position - film.positionOf(frame.turn);
    // After a reload the server may have the next game, which should not be paused at this one's end.
    const isNow = isFollowing || (this.#isServed && position === film.end);
    this.#wanted = isNow ? "#now" : `#turn=${frame.turn}${step ? `&step=${step}` : ""}`;
    if (!isPlaying) this.#write();
  }

  #write() {
    if (!this.#wanted || !this.#changesLeft) return;
    if (this.#wanted !== location.hash) {
      this.#changesLeft--;
      history.replaceState(null, "", this.#wanted);
    }
    this.#wanted = "";
  }
}
