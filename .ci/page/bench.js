// The CPU time that the page's own thread spends on one step of a game on map02: script, style,
// layout and paint. With REPLAY_PEER set to another replay, its page is measured by turns with ours.

import * as desk from "./support.js";

const [STEPS, RUNS] = [40, 5];
const closers = [];
const context = { after: (close) => closers.push(close) };

/** Milliseconds a step. */
async function measure(page) {
  await page.bringToFront();
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const seconds = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "ThreadTime").value;
  };
  const before = await seconds();
  await page.evaluate(async (steps) => {
    for (let step = 0; step < steps; step++) {
      dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
      await new Promise(requestAnimationFrame);
    }
  }, STEPS);
  return (1000 * ((await seconds()) - before)) / STEPS;
}

desk.borrow("maps/filler/map02", "map02");
desk.playFiller("game", "cat map02", "filler_player --level medium");
const runs = [];
for (const replay of ["replay", process.env.REPLAY_PEER].filter(Boolean)) {
  const file = `${desk.folder}/${runs.length}.html`;
  desk.shell(`'${replay}' game --html '${file}'`);
  const projector = { viewport: { width: 1920, height: 1080 } };
  runs.push({
    replay,
    page: await desk.visit(context, `file://${file}#turn=500`, projector),
    times: [],
  });
}
for (let run = 0; run < RUNS; run++) {
  for (const { page, times } of runs) times.push(await measure(page));
}
for (const { replay, times } of runs) {
  const median = times.sort((a, b) => a - b)[RUNS >> 1];
  console.log(`${replay}: ${median.toFixed(1)} ms a step, the median of ${RUNS} runs of ${STEPS}`);
}
for (const close of closers) await close();
await desk.tidyUp();
