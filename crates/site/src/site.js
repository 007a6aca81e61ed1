// Keeps a page of the site up to date, in place. It is no module, since a page that was opened as
// a file may not load one.

/**
 * What live.js announces, as the detail of a `league` event.
 * @typedef {object} League
 * @property {string} revision
 * @property {string} title
 * @property {string} progress
 * @property {boolean} live
 * @property {string[]} warnings
 * @property {{ place: number, label: string, rating: string, record: string }[]} standings
 * @property {Game[]} games The latest first.
 * @typedef {{ page: string, labels: string[] }} Game
 */

(() => {
  const POLL_MS = 1000;
  /** A server that is silent for this long has gone. */
  const PATIENCE_MS = 8000;
  /** Rows stay where they are for this long after the reader has touched the page. */
  const STILL_MS = 1500;
  /** A file cannot be fetched, and is reloaded no more often than this. */
  const RELOAD_MS = 10_000;

  const { dataset, classList } = document.body;
  let touchedAt = -STILL_MS;
  let isFetching = false;

  /** @param {boolean} isCutOff */
  function showConnection(isCutOff) {
    classList.toggle("cut-off", isCutOff);
    document.getElementById("cut-off")?.toggleAttribute("hidden", !isCutOff);
  }

  function poll() {
    const script = document.createElement("script");
    /** @param {boolean} isCutOff */
    const finish = (isCutOff) => {
      clearTimeout(watchdog);
      script.onload = script.onerror = null;
      script.remove();
      showConnection(isCutOff);
      setTimeout(poll, POLL_MS);
    };
    const watchdog = setTimeout(() => finish(true), PATIENCE_MS);
    script.onload = () => finish(false);
    script.onerror = () => finish(true);
    script.src = `${dataset.root}live.js?${Date.now()}`;
    document.head.append(script);
  }

  /**
   * Makes `old` like `fresh` and keeps every node that it can, and so the scrolling and the focus.
   * @param {Node} old
   * @param {Node} fresh
   */
  function morph(old, fresh) {
    if (old.isEqualNode(fresh)) return;
    if (!(old instanceof Element && fresh instanceof Element && old.tagName === fresh.tagName)) {
      old.parentNode?.replaceChild(fresh, old);
      return;
    }
    for (const name of old.getAttributeNames()) {
      if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
    // A notice may come or go above a table, which must still be found.
    const kind = (/** @type {Node} */ node) =>
      old.tagName === "MAIN" && node instanceof Element ? node.tagName + node.className : "";
    const olds = [...old.childNodes];
    for (const node of [...fresh.childNodes]) {
      const place = olds.findIndex((it) => kind(it) === kind(node));
      for (const gone of olds.splice(0, place)) gone.remove();
      if (place < 0) old.insertBefore(node, olds[0] ?? null);
      else morph(olds.splice(0, 1)[0], node);
    }
    for (const gone of olds) gone.remove();
  }

  /** A page that has gone, such as that of a bot that has left, stays as it was. */
  async function refresh() {
    const response = await fetch(location.pathname, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (!response.ok) return;
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!fresh.body.dataset.revision || performance.now() - touchedAt < STILL_MS) return;
    for (const part of ["header", "main"]) {
      const [old, now] = [document.querySelector(part), fresh.querySelector(part)];
      if (old && now) morph(old, now);
    }
    [document.title, dataset.revision] = [fresh.title, fresh.body.dataset.revision];
    document.dispatchEvent(new Event("refreshed"));
  }

  document.addEventListener("league", (event) => {
    const { revision } = /** @type {CustomEvent<League>} */ (event).detail;
    if (!dataset.revision || revision === dataset.revision || isFetching) return;
    if (location.protocol === "file:") {
      if (performance.now() - Math.max(touchedAt, 0) > RELOAD_MS) location.reload();
      return;
    }
    isFetching = true;
    refresh()
      .catch(() => showConnection(true))
      .finally(() => {
        isFetching = false;
      });
  });
  for (const type of ["pointerdown", "touchmove", "wheel"]) {
    addEventListener(
      type,
      () => {
        touchedAt = performance.now();
      },
      { passive: true },
    );
  }
  addEventListener("DOMContentLoaded", poll);
})();
