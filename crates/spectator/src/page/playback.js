// The clock that moves a reel.

/** How long a result stays up at the usual speed, in seconds. */
const RESULT_LASTS = 2.2;
/** A hidden tab gets no frames, and should not skip ahead when it comes back. */
const LONGEST_GAP = 0.5;
/** A live game that is this many frames ahead is still being followed. */
const NEAR = 24;
/** To keep up with it, the pace is multiplied by no more than this. */
const MOST_HASTE = 4;
/** An embedded game's seconds: for its steps, and for all its rounds' results. */
const EMBEDDED = { steps: 26, results: 8 };
/** On the stage of the finals, no game runs at more than this multiple of its pace. */
const STAGED_HASTE = 1.5;

export class Playback {
  isPlaying = false;
  /** Whether more frames may come. */
  isLive = false;
  /** Whether to hurry through a long game, as for a projector that has others to show. */
  isEmbedded = false;
  /** Whether a room is following it closely. */
  isStaged = false;
  /** The user's multiple of the game's pace. */
  speed = 1;
  /** The seconds that the frame on show has had. */
  #age = 0;
  #request = 0;
  /** Whether to speed up when a live game gets ahead. */
  #keepsUp = false;

  /**
   * @param {import("./reel.js").Reel} reel
   * @param {(step: number) => void} show It gets the seconds in which to glide there, or 0 for a cut.
   */
  constructor(reel, show) {
    this.reel = reel;
    this.show = show;
  }

  /** Whether it is showing a live game as it happens. */
  get isFollowing() {
    return this.isLive && this.isPlaying && this.reel.film.end - this.reel.position <= NEAR;
  }

  /** Pauses at `position`. @param {number} position */
  goTo(position) {
    cancelAnimationFrame(this.#request);
    [this.isPlaying, this.#keepsUp] = [false, false];
    this.reel.seek(position);
    this.show(0);
  }

  /** Goes to the last frame, and stays with it if the game is live. */
  goToNow() {
    this.goTo(this.reel.film.end);
    if (this.isLive) this.play();
  }

  play() {
    cancelAnimationFrame(this.#request);
    if (this.reel.position === this.reel.film.end && !this.isLive) this.reel.seek(0);
    [this.isPlaying, this.#age] = [true, 0];
    this.#keepsUp = this.isFollowing;
    let before = performance.now();
    const tick = () => {
      this.#request = requestAnimationFrame(tick);
      const now = performance.now();
      this.#advance(Math.min((now - before) / 1000, LONGEST_GAP));
      before = now;
    };
    this.#request = requestAnimationFrame(tick);
    this.show(0);
  }

  toggle() {
    if (this.isPlaying) this.goTo(this.reel.position);
    else this.play();
  }

  /** @param {number} seconds */
  #advance(seconds) {
    const { film, position: start } = this.reel;
    let position = start;
    this.#age += seconds;
    while (position < film.end && this.#age >= this.#lasts(position)) {
      this.#age -= this.#lasts(position++);
    }
    if (position === film.end) {
      if (!this.isLive) return this.goTo(position);
      this.#age = Math.min(this.#age, this.#lasts(position));
    }
    if (position === start) return;
    this.reel.seek(position);
    const isCut = film.frames[position].turn === film.frames[position - 1].turn;
    this.show(position === start + 1 && !isCut ? this.#lasts(position) : 0);
  }

  /** The seconds for which a frame is shown. @param {number} position */
  #lasts(position) {
    const { film, setting } = this.reel;
    let [step, result] = [1 / setting.pace, RESULT_LASTS];
    if (this.isStaged) {
      step = Math.max(step / STAGED_HASTE, Math.min(step, (3 * EMBEDDED.steps) / film.end));
    } else if (this.isEmbedded && !this.isLive) {
      step = Math.min(step, EMBEDDED.steps / film.end);
      result = Math.min(result, EMBEDDED.results / film.rounds.length);
    }
    if (this.isLive && this.#keepsUp) {
      step /= Math.max(1, Math.min((MOST_HASTE * (film.end - position)) / NEAR, MOST_HASTE));
    }
    return (film.frames[position].banner ? result : step) / this.speed;
  }
}
