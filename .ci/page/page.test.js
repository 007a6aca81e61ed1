// Opens replay's pages in Chromium. The programs are on PATH, and CHROMIUM names the browser.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "replay-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const shell = (command) => execSync(command, { cwd: folder, encoding: "utf8", stdio: "pipe" });

// The referee's exit status names the winner, so `cat` hides it.
shell(`mapgen filler --size 20x30 --obstacles 0.1 --seed 1 | filler_vm -f - -s 1 \
  -p1 'filler_player --level medium' -p2 'filler_player --level easy' | cat > filler.txt`);
shell(`mapgen bomb --size 9x11 --seed 1 | bomb_server --map - --listen 127.0.0.1:0 --lockstep --seed 1 \
  --rounds 2 --record bomb.jsonl --bot 'bomb_bot --level medium' --bot 'bomb_bot --level easy'`);

/** Opens the page of a game. The test fails if it throws, logs an error or asks for another file. */
async function open(context, game, hash = "") {
  shell(`replay ${game} --html ${game}.html`);
  const address = pathToFileURL(join(folder, `${game}.html`)).href;
  const page = await browser.newPage();
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on(
    "request",
    (request) => request.url().startsWith(address) || troubles.push(request.url()),
  );
  context.after(async () => {
    await page.close();
    assert.deepEqual(troubles, []);
  });
  await page.goto(address + hash);
  return page;
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const turn = async (page) => Number((await page.textContent("#turn")).split(" ")[1]);
const picture = (page) => page.locator("#board").evaluate((canvas) => canvas.toDataURL());

test("a game plays by itself, and pauses", async (context) => {
  const page = await open(context, "filler.txt");
  await page.waitForFunction(() => document.querySelector("#scrubber").valueAsNumber >= 3);
  await page.click("#play");
  const paused = await turn(page);
  await page.waitForTimeout(300);
  assert.deepEqual([await turn(page), await page.textContent("#play")], [paused, "Play"]);
  await page.keyboard.press("Space");
  assert.equal(await page.textContent("#play"), "Pause");
});

test("the keys, the scrubber and the graph all move through the game", async (context) => {
  const page = await open(context, "filler.txt", "#turn=5");
  const fifth = await picture(page);
  await page.keyboard.press("ArrowRight");
  assert.equal(await turn(page), 6);
  assert.notEqual(await picture(page), fifth);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await picture(page), fifth);
  await page.locator("#scrubber").fill("2");
  assert.equal(await turn(page), 2);
  await page.click("#timeline");
  const last = Number(await page.getAttribute("#scrubber", "max"));
  assert.ok(Math.abs((await turn(page)) - last / 2) <= 1);
  await page.keyboard.press("ArrowUp");
  assert.equal(await page.inputValue("#speed"), "2");
});

test("the end shows the referee's scores and its last board", async (context) => {
  const page = await open(context, "filler.txt");
  await page.keyboard.press("End");
  const transcript = readFileSync(join(folder, "filler.txt"), "utf8");
  const scores = [...transcript.matchAll(/fin: (\d+)/g)].map((match) => match[1]);
  assert.deepEqual(await texts(page, ".score"), scores);
  assert.equal(await page.locator("#graph polyline").count(), 2);

  const rows = transcript.match(/^\d{3} .*/gm).slice(-20);
  const expected = rows.map((row) => row.slice(4).toUpperCase()).join("");
  const colours = await page.locator("#board").evaluate((canvas) => {
    const side = Math.floor(Math.min(canvas.width / 30, canvas.height / 20));
    return Array.from({ length: 600 }, (_, index) => {
      const x = canvas.width / 2 + side * ((index % 30) - 14.5);
      const y = canvas.height / 2 + side * (Math.floor(index / 30) - 9.5);
      return canvas.getContext("2d").getImageData(x, y, 1, 1).data.join();
    });
  });
  assert.equal(colours.map((colour) => expected[colours.indexOf(colour)]).join(""), expected);
});

test("a Bomb game ends with the record's standings", async (context) => {
  const page = await open(context, "bomb.jsonl");
  await page.keyboard.press("End");
  const { standings } = JSON.parse(shell("tail -n 1 bomb.jsonl"));
  standings.sort((a, b) => a.seat - b.seat);
  const expected = standings.map(({ wins, score }) => `${wins} won · ${score}`);
  assert.deepEqual(await texts(page, ".score"), expected);
});

test("names stay text", async (context) => {
  const name = '</script><!--<img src=x onerror=alert(1)>"the frames"&lt;';
  const transcript = readFileSync(join(folder, "filler.txt"), "utf8");
  writeFileSync(
    join(folder, "named.txt"),
    transcript.replaceAll("filler_player --level easy", name),
  );
  const page = await open(context, "named.txt");
  assert.equal((await texts(page, ".name"))[1], name);
  assert.equal(await page.locator("img").count(), 0);
});
