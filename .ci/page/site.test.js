// A contest's site: from disk, while it is played, through restarts, and on stage.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import * as desk from "./support.js";

const { save, shell, shows, texts } = desk;
const HOSTILE = "<img src=x onerror=alert(1)></pre><script>alert(2)</script>";
const [PHONE, BEAMER] = [
  { width: 390, height: 720 },
  { width: 1280, height: 720 },
];

after(desk.tidyUp);
save("crash.sh", `read line; echo '${HOSTILE}' >&2; exit 1`);
save("tiny", "O....\n.....\n.....\n.....\n....X\n");
const BOTS = "strong:filler_player --level medium\nweak:filler_player --level easy\n";
save("bots", `${BOTS}crash:sh crash.sh\n${HOSTILE}:echo 0 0`);
const contest = "tournament filler --no-sandbox --roster bots --games 4 --log log --site site";
const report = JSON.parse(shell(`${contest} --json`));
const onDisk = pathToFileURL(`${desk.folder}/`).href;

const open = (context, address, viewport, home = new URL("/", address).href) =>
  desk.visit(context, address, { viewport, home });
const overflows = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

/** Gives the server's address, all that it has said so far, and a way to stop it. */
async function serve(context, line, address = "127.0.0.1:0") {
  const server = spawn("sh", ["-c", `exec ${line} --serve=${address}`], { cwd: desk.folder });
  const exit = once(server, "exit");
  const stop = () => server.kill() && exit;
  context.after(stop);
  let said = "";
  server.stderr.on("data", (text) => {
    said += text;
  });
  const hear = async (pattern) => {
    while (!pattern.test(said)) await once(server.stderr, "data");
    return pattern.exec(said)[1];
  };
  return { address: await hear(/listening on (\S+)\n/), hear, stop };
}

test("from disk, on a phone, the standings lead to a bot's crash, its game and back", async (context) => {
  const page = await open(context, `${onDisk}site/index.html`, PHONE);
  const names = await texts(page, ".standings bdi");
  assert.deepEqual(names.slice(0, 2), ["strong", "weak"]);
  assert.ok(names.includes(HOSTILE));
  assert.equal(await page.textContent(".winner"), "Finished: strong wins");
  assert.equal(await page.locator(".cross tbody td:not(.none)").count(), 12);
  assert.equal(await overflows(page), false);

  await page.locator(".standings").getByRole("link", { name: "crash", exact: true }).click();
  await page.locator(".incident").first().waitFor();
  assert.equal(await page.locator(".games li").count(), 12);
  assert.equal(await overflows(page), false);

  await page.locator(".incident a").first().click();
  await shows(page, "#subtitle", "seed");
  assert.match(page.url(), /games\/[0-9a-f]+\.html#turn=[12]$/);
  await page.click("#up");
  await page.locator(".winner").waitFor();

  const { private_page: path } = report.overall.bots.find(({ label }) => label === "crash");
  await page.goto(`${onDisk}site/${path}`);
  assert.deepEqual(await texts(page, ".fatal"), [HOSTILE]);
});

test("open pages change in place, say when they are cut off, and follow a restart", async (context) => {
  const bots = "a:filler_player b:filler_player";
  const play = (games) =>
    `tournament filler --map tiny --games ${games} --time 300 --log 2.log --site 2 ${bots}`;
  const first = await serve(context, play(2));
  const front = await open(context, `http://${first.address}/`, PHONE);
  const projector = await open(context, `http://${first.address}/projector`, BEAMER);
  await front.locator(".winner").waitFor();
  await projector.locator(".playing #game").waitFor();
  assert.equal(await projector.locator(".on-screen").count(), 2);
  await front.locator(".standings a").first().focus();

  await first.stop();
  for (const page of [front, projector]) await page.locator("#cut-off").waitFor();
  await serve(context, play(6), first.address);
  await front.getByText("6 games", { exact: true }).waitFor();
  assert.ok(await front.evaluate(() => document.activeElement.matches(".standings a")));
  await projector.locator("#cut-off").waitFor({ state: "hidden" });
  const game = await projector.getAttribute("#game", "src");
  await projector.mouse.click(300, 300);
  await desk.press(projector, "ArrowRight");
  await projector.locator(`.playing #game:not([src="${game}"])`).waitFor();
  assert.equal((await fetch(`http://${first.address}/.tournament-site`)).status, 404);
});

for (const count of [8, 30, 100]) {
  test(`the projector shows each of ${count} entrants in large type`, async (context) => {
    const names = Array.from({ length: count }, (_, bot) => `${bot}_the_long_named_bot_v2`);
    save("crowd", names.map((name) => `${name}:/nowhere`).join("\n"));
    shell(`tournament filler --no-sandbox --roster crowd --gauntlet --games 2 --site ${count}`);
    const page = await open(context, onDisk, BEAMER);
    await page.clock.install();
    await page.goto(`${onDisk}${count}/projector.html`);
    await page.locator("#standings li").first().waitFor();
    const seen = new Set();
    for (let turns = 0; turns < count && seen.size < count; turns++) {
      const rows = await page.evaluate(() =>
        [...document.querySelectorAll("#standings li:not([hidden]) bdi")].map((name) => ({
          name: name.textContent,
          isWhole: name.getBoundingClientRect().bottom <= innerHeight,
          type: Number.parseFloat(getComputedStyle(name).fontSize),
        })),
      );
      assert.ok(rows.every(({ isWhole, type }) => isWhole && type >= 20));
      for (const { name } of rows) seen.add(name);
      await page.clock.fastForward(7000);
    }
    assert.equal(seen.size, count);
  });
}

test("the stage waits for a key, and phones learn a result only after it", async (context) => {
  const server = await serve(context, "tournament finals log --top 2 --games 2 --site site");
  const stage = await open(context, await server.hear(/(http:\S+)\n/), BEAMER);
  const phone = await open(context, `http://${server.address}/finals`, PHONE);
  await shows(stage, ".next", "Press Space");
  await desk.press(stage, " ");
  for (const shown of [0, 1]) {
    await stage.locator(`.playing #game[src*="?${shown}#"]`).waitFor();
    await phone.waitForFunction((n) => document.querySelectorAll(".games li").length === n, shown);
    assert.equal(await phone.locator(".podium").count(), 0);
    await desk.press(stage, "ArrowRight");
  }
  for (const page of [stage, phone]) await shows(page, ".podium li:first-child", "strong");
  assert.equal(await overflows(phone), false);
});
