// The two screens for a room: the projector, which goes through a league's games, and the stage of
// the finals. site.js tells both what is new.

(() => {
  /** A game whose page has not begun by now has not come. */
  const ARRIVAL_MS = 4000;
  /** How long a page of the standings stays up, and the score between two games of a match. */
  const PAGE_MS = 7000;
  const INTERVAL_MS = 3000;

  /** @param {string} id */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const frame = /** @type {HTMLIFrameElement} */ (element("game"));

  /** @param {string} tag @param {string} text */
  const withText = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

  /** Ends the game on the screen. @type {((wasShown: boolean) => void) | undefined} */
  let finish;
  let [showings, watchdog] = [0, 0];

  /**
   * Plays a game, and gives whether it came. The frame is hidden until then, so that nobody sees the
   * browser's page for an error.
   * @param {string} page
   * @param {string} options
   * @returns {Promise<boolean>}
   */
  function play(page, options) {
    return new Promise((resolve) => {
      finish = (wasShown) => {
        clearTimeout(watchdog);
        finish = undefined;
        resolve(wasShown);
      };
      reveal(false);
      watchdog = setTimeout(() => finish?.(false), ARRIVAL_MS);
      // Without a new query, the same page would not load again.
      frame.src = `${page}?${showings++}#embed${options}`;
    });
  }

  /** @param {boolean} isShown */
  function reveal(isShown) {
    frame.hidden = !isShown;
    document.body.classList.toggle("playing", isShown);
  }

  addEventListener("message", ({ source, data }) => {
    if (source !== frame.contentWindow || !finish) return;
    clearTimeout(watchdog);
    if (data === "gridarena:ended") finish(true);
    else reveal(true);
  });
  addEventListener("keydown", ({ key }) => key === "ArrowRight" && finish?.(true));

  /** @param {number} ms */
  const rest = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  /** @param {League} league @param {string[]} playing */
  function showStandings(league, playing) {
    document.title = element("title").textContent = league.title;
    element("progress").textContent = league.progress;
    element("progress").classList.toggle("live", league.live);
    element("warnings").textContent = `Warning: ${league.warnings.join(" Also, ")}`;
    element("warnings").hidden = league.warnings.length === 0;
    const rows = league.standings.map(({ place, label, rating, record }) => {
      const row = document.createElement("li");
      row.classList.toggle("on-screen", playing.includes(label));
      row.append(withText("span", `${place}`), withText("bdi", label));
      row.append(withText("small", record), withText("b", rating));
      return row;
    });
    element("standings").replaceChildren(...rows);
  }

  /** Shows as many whole rows as fit, and gives the first of the next page. @param {number} first */
  function showPage(first) {
    const list = element("standings");
    const rows = [...list.querySelectorAll("li")];
    for (const [index, row] of rows.entries()) row.hidden = index < first && first < rows.length;
    const { bottom } = list.getBoundingClientRect();
    const next = rows.findIndex((row) => row.getBoundingClientRect().bottom > bottom);
    for (const row of next > first ? rows.slice(next) : []) row.hidden = true;
    const [from, to] = [first < rows.length ? first + 1 : 1, next < 0 ? rows.length : next];
    element("page").textContent = from > 1 || next > 0 ? `${from}–${to} of ${rows.length}` : "";
    return next > first ? next : 0;
  }

  async function runProjector() {
    /** How often each game, and each bot, has been shown. @type {Map<string, number>[]} */
    const [games, bots] = [new Map(), new Map()];
    /** @type {League | undefined} */
    let league;
    /** @type {string[]} */
    let playing = [];
    let [firstRow, sound] = [0, ""];
    const update = () => {
      if (league) showStandings(league, playing);
      showPage(firstRow);
    };
    document.addEventListener("league", (event) => {
      league = /** @type {CustomEvent<League>} */ (event).detail;
      update();
    });
    setInterval(() => {
      firstRow = showPage(firstRow);
      update();
    }, PAGE_MS);
    addEventListener("keydown", ({ key }) => {
      if (key !== "s") return;
      sound = sound ? "" : "&sound";
      frame.contentWindow?.postMessage(`gridarena:${sound ? "sound" : "silence"}`, "*");
    });

    /** Every bot gets its turn on the screen, and no game comes twice before the others. */
    const staleness = (/** @type {Game} */ game) =>
      1e6 * (games.get(game.page) ?? 0) +
      game.labels.reduce((sum, label) => sum + (bots.get(label) ?? 0), 0);
    for (;;) {
      const [game] = [...(league?.games ?? [])].sort((a, b) => staleness(a) - staleness(b));
      if (!game || document.body.classList.contains("cut-off")) {
        await rest(300);
        continue;
      }
      games.set(game.page, (games.get(game.page) ?? 0) + 1);
      for (const label of game.labels) bots.set(label, (bots.get(label) ?? 0) + 1);
      playing = game.labels;
      update();
      await play(game.page, sound);
    }
  }

  /** The page says which game is next, and the server moves it on when told that this was shown. */
  async function runStage() {
    const { dataset } = /** @type {HTMLElement} */ (document.querySelector("main"));
    /** The number of games that had been shown when Space was last pressed. @type {string | undefined} */
    let cue;
    addEventListener("keydown", (event) => {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      cue = dataset.shown;
    });
    addEventListener("click", () => {
      cue = dataset.shown;
    });
    for (; ; await rest(100)) {
      const { shown, game, opensMatch } = dataset;
      if (game === undefined || (opensMatch !== undefined && cue !== shown)) continue;
      // A walkover has no page.
      if (game && !(await play(game, "&sound&stage"))) continue;
      while (dataset.shown === shown) {
        await fetch(`?shown=${Number(shown) + 1}`).catch(() => {});
        await rest(250);
      }
      reveal(false);
      frame.src = "about:blank";
      if (dataset.opensMatch === undefined) await rest(INTERVAL_MS);
    }
  }

  if (document.body.classList.contains("projector")) runProjector();
  else runStage();
})();
