// Keeps a page of the site up to date, and runs the projector. It is no module, since a page that
// was opened as a file may not load one.

/**
 * What live.js announces.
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
  const POLL_MS = 2000;
  /** A page reloads less often, so that it can be read. */
  const RELOAD_MS = 5000;
  /** The result stays on the screen for this long. */
  const APPLAUSE_MS = 3000;
  /** A game whose page never reports its end is left after this long. */
  const LONGEST_GAME_MS = 90_000;

  /**
   * @param {number} interval
   * @param {(league: League) => void} show
   */
  function follow(interval, show) {
    document.addEventListener("league", (event) => show(/** @type {CustomEvent} */ (event).detail));
    const load = () => {
      const script = document.createElement("script");
      script.src = `${document.body.dataset.root}live.js?${Date.now()}`;
      script.onload = script.onerror = () => {
        script.remove();
        setTimeout(load, interval);
      };
      document.head.append(script);
    };
    return load;
  }

  /** @param {string} id */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  /**
   * @param {string} tag
   * @param {string} text
   */
  const withText = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

  /**
   * @param {League} league
   * @param {string[]} playing
   */
  function showStandings(league, playing) {
    document.title = element("title").textContent = league.title;
    element("progress").textContent = league.progress;
    element("progress").classList.toggle("live", league.live);
    element("warnings").textContent = `Warning: ${league.warnings.join(" Also, ")}`;
    element("warnings").hidden = league.warnings.length === 0;
    const rows = league.standings.map(({ place, label, rating, record }) => {
      const row = document.createElement("li");
      row.classList.toggle("playing", playing.includes(label));
      row.append(withText("span", `${place}`), withText("bdi", label));
      row.append(withText("small", record), withText("b", rating));
      return row;
    });
    element("standings").style.setProperty("--rows", `${rows.length}`);
    element("standings").replaceChildren(...rows);
  }

  function runProjector() {
    const frame = /** @type {HTMLIFrameElement} */ (element("game"));
    /** How often each game, and each bot, has been shown. @type {Map<string, number>[]} */
    const [gameShowings, botShowings] = [new Map(), new Map()];
    /** @type {League | undefined} */
    let league;
    /** @type {Game | undefined} */
    let current;
    let timer = 0;

    /** Every bot gets its turn on the screen, and no game comes twice before the others. */
    const staleness = (/** @type {Game} */ game) =>
      1e6 * (gameShowings.get(game.page) ?? 0) +
      game.labels.reduce((sum, label) => sum + (botShowings.get(label) ?? 0), 0);

    const nextIn = (/** @type {number} */ delay) => {
      clearTimeout(timer);
      timer = setTimeout(showNext, delay);
    };

    function showNext() {
      current = [...(league?.games ?? [])].sort((a, b) => staleness(a) - staleness(b))[0];
      element("waiting").hidden = current !== undefined;
      frame.hidden = current === undefined;
      if (!league || !current) return;
      const showings = gameShowings.get(current.page) ?? 0;
      gameShowings.set(current.page, showings + 1);
      for (const label of current.labels) botShowings.set(label, (botShowings.get(label) ?? 0) + 1);
      // Without a new query, the same page would not load again.
      frame.src = `${current.page}?${showings}#embed`;
      showStandings(league, current.labels);
      nextIn(LONGEST_GAME_MS);
    }

    addEventListener("message", ({ source, data }) => {
      if (source === frame.contentWindow && data === "gridarena:ended") nextIn(APPLAUSE_MS);
    });
    addEventListener("keydown", ({ key }) => key === "ArrowRight" && nextIn(0));
    follow(POLL_MS, (latest) => {
      league = latest;
      showStandings(league, current?.labels ?? []);
      if (!current) showNext();
    })();
  }

  const { revision } = document.body.dataset;
  if (document.body.classList.contains("projector")) {
    runProjector();
  } else if (revision) {
    const load = follow(RELOAD_MS, (league) => league.revision !== revision && location.reload());
    setTimeout(load, RELOAD_MS);
  }
})();
