// The frames that a server sends after those in the page. broadcast.rs is the other end.

/** The server speaks every five seconds, so after this long the connection is dead. */
const SILENCE = 16_000;
const RETRY = 1000;

/**
 * @typedef {"Live" | "Judging" | "Over" | "Lost"} FeedState
 *
 * @typedef {object} Listener
 * @property {(frames: import("./reel.js").Frame[]) => void} onFrames
 * @property {() => void} onReset The frames start over.
 * @property {(state: FeedState) => void} onState It comes only when the frames are up to date.
 */

/**
 * Listens from `bookmark` on, and connects again whatever goes wrong. A browser would do that by
 * itself only after a clean break.
 * @param {string} bookmark
 * @param {Listener} listener
 */
export function listen(bookmark, listener) {
  const source = new EventSource(`frames?after=${bookmark}`);
  let [place, watchdog] = [bookmark, 0];
  /** @param {number} delay */
  const reconnectIn = (delay) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      source.close();
      listen(place, listener);
    }, delay);
  };
  /** @param {string} name @param {(data: string) => void} take */
  const on = (name, take) =>
    source.addEventListener(name, ({ data, lastEventId }) => {
      place = lastEventId || place;
      reconnectIn(SILENCE);
      take(data);
    });
  on("frames", (data) => listener.onFrames(JSON.parse(data)));
  on("reset", () => listener.onReset());
  on("state", (data) => {
    // A browser has only six connections to a server, for all its tabs.
    if (data === "Over" || document.hidden) {
      source.close();
      reconnectIn(RETRY);
    }
    listener.onState(/** @type {FeedState} */ (data));
  });
  source.addEventListener("error", () => {
    source.close();
    reconnectIn(RETRY);
    listener.onState("Lost");
  });
  reconnectIn(SILENCE);
}
