// Moving through a game on replay's page, and what it shows on the way.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import * as desk from "./support.js";

const { open, press, read, texts, turn } = desk;
after(desk.tidyUp);

desk.playFiller("filler.txt", "mapgen filler --size 20x30 --obstacles 0.1 --seed 1");
desk.borrow("maps/filler/map00", "map00");
desk.borrow("maps/filler/map02", "map02");
desk.playFiller("large.txt", "cat map02", "bad_bot filler play:20 read send:50%2050%0A");
desk.playBomb("bomb.jsonl");
desk.borrow("tests/tools/replay/leaver.jsonl", "leaver.jsonl");

const picture = (page) => page.locator("#board").evaluate((canvas) => canvas.toDataURL());
const shape = (page, selector) => page.locator(selector).first().getAttribute("d");

test("a game plays by itself, and pauses", async (context) => {
  const page = await open(context, "large.txt");
  await page.waitForFunction(() => document.querySelector("#scrubber").valueAsNumber >= 3);
  await press(page, "Home");
  await page.waitForTimeout(300);
  assert.deepEqual([await turn(page), await page.textContent("#play")], [0, "Play"]);
  await page.selectOption("#speed", "0.25");
  await press(page, "Space");
  assert.equal(await page.textContent("#play"), "Pause");
});

test("keys, the scrubber and the graph move, and the address follows", async (context) => {
  const page = await open(context, "filler.txt", "#turn=5");
  const fifth = await picture(page);
  await press(page, "ArrowRight");
  assert.ok(page.url().endsWith("#turn=6"));
  assert.notEqual(await picture(page), fifth);
  await press(page, "ArrowLeft");
  assert.equal(await picture(page), fifth);
  await press(page, "1", "9", "Backspace", "2", "Enter");
  assert.equal(await turn(page), 12);
  await page.locator("#scrubber").fill("2");
  assert.equal(await turn(page), 2);
  await page.click("#timeline");
  const last = Number(await page.getAttribute("#scrubber", "max"));
  assert.ok(Math.abs((await turn(page)) - last / 2) <= 1);
});

test("a control that has the focus keeps its own keys", async (context) => {
  const page = await open(context, "filler.txt", "#turn=5");
  await page.focus("#forward");
  await press(page, "Space", "ArrowUp");
  assert.deepEqual([await turn(page), await page.textContent("#play")], [6, "Play"]);
  await page.focus("#speed");
  const place = () => page.locator("#speed").evaluate((list) => list.selectedIndex);
  const before = await place();
  await press(page, "ArrowDown");
  assert.deepEqual([await place(), await page.inputValue("#speed")], [before + 1, "1"]);
});

test("the end shows the referee's scores and its last board", async (context) => {
  const page = await open(context, "filler.txt");
  await press(page, "End");
  const scores = [...read("filler.txt").matchAll(/fin: (\d+)/g)].map((match) => match[1]);
  assert.deepEqual(await texts(page, ".score b:first-of-type"), scores);

  const rows = read("filler.txt").match(/^\d{3} .*/gm);
  const expected = rows.slice(-20).flatMap((row) => [...row.slice(4).toUpperCase()]);
  const colours = await page.locator("#board").evaluate((canvas) =>
    Array.from({ length: 600 }, (_, index) => {
      const side = canvas.width / 30;
      const [x, y] = [(index % 30) + 0.5, Math.floor(index / 30) + 0.15];
      return `${canvas.getContext("2d").getImageData(side * x, side * y, 1, 1).data}`;
    }),
  );
  assert.deepEqual(
    colours.map((colour) => expected[colours.indexOf(colour)]),
    expected,
  );
});

test("the ground is shared out by who is nearest, and the pointer reads a cell", async (context) => {
  desk.save("tiny.txt", "$$$ exec p2 : [b]\nPlateau 2 7:\n    0123456\n000 O...X#.\n001 .....#.\n");
  const page = await open(context, "tiny.txt", "#turn=0");
  assert.deepEqual(await texts(page, ".score"), Array(2).fill("0 pieces · 33% ground"));
  const { width, height } = await page.locator("#board").boundingBox();
  await page.hover("#board", { position: { x: (3.5 * width) / 7, y: 0.75 * height } });
  assert.equal(await page.textContent("#readout"), "row 1, column 3: free, and nearest to X");
  assert.equal((await texts(page, "#rulers text")).join(""), "012345601");
});

test("a step on the largest map draws only the cells that it changes", async (context) => {
  const page = await open(context, "large.txt", "#turn=600");
  const stars = async () => (await shape(page, "#piece path")).split("M").length - 1;
  await press(page, "ArrowRight");
  const before = await stars();
  await page.evaluate(() => {
    window.drawn = 0;
    for (const name of ["drawImage", "fill", "fillRect", "clearRect", "putImageData"]) {
      CanvasRenderingContext2D.prototype[name] = () => window.drawn++;
    }
  });
  await press(page, "ArrowRight");
  // The new piece is drawn and the last one dimmed. They may share a cell.
  const [drawn, both] = [await page.evaluate(() => window.drawn), before + (await stars())];
  assert.ok(before > 1 && [both, both - 1].includes(drawn), `${drawn} cells for ${both} stars`);
  await press(page, "ArrowLeft");
  assert.equal(await page.evaluate(() => window.drawn), 2 * drawn);
});

test("a fault is listed and marked, and either leads to its turn", async (context) => {
  const page = await open(context, "large.txt", "#turn=0");
  for (const selector of ["#events .fault", "#markers .fault"]) {
    await press(page, "Home");
    await page.click(selector);
    assert.equal(await turn(page), 42);
  }
  assert.match(await page.textContent("#events .current"), /X made the illegal move `50 50`/);
  assert.ok((await page.locator("#sights").boundingBox()).width > 100);
});

test("a Bomb game has rounds to go to, and ends with its standings in order", async (context) => {
  const page = await open(context, "bomb.jsonl", "#turn=0");
  await page.selectOption("#round", { label: "Round 2" });
  assert.equal(await page.textContent("#caption"), "Round 2 of 2, tick 0");
  await page.reload();
  await press(page, "ArrowLeft");
  assert.match(await page.textContent("#banner"), /wins round 1$/);
  await press(page, "End");
  const { standings } = JSON.parse(desk.shell("tail -n 1 bomb.jsonl"));
  const figures = standings.flatMap(({ wins, score }) => [`${wins}`, `${score}`]);
  assert.deepEqual(await texts(page, ".score b"), figures);
  assert.equal(await page.locator("#cards .out").count(), 0);
});

test("when a bot leaves, it and the others keep their letters and colours", async (context) => {
  const page = await open(context, "leaver.jsonl", "#turn=0");
  const cards = () =>
    page.$$eval("#cards li", (items) =>
      items.map((item) => item.textContent.trim().slice(0, 4) + item.style.cssText).sort(),
    );
  const atFirst = await cards();
  await press(page, "End");
  assert.deepEqual(await cards(), atFirst);
  assert.deepEqual(await texts(page, "#figures .letter"), ["B", "C"]);
  assert.deepEqual(await texts(page, "#events .left span"), ["Ada hung up (signal: 11)"]);
});

test("an analysis draws the better move, and says why", async (context) => {
  desk.playFiller("lost.txt", "cat map00", "bad_bot filler read send:99%2099%0A");
  const page = await desk.visit(context, `${desk.pageOf("lost.txt", "--analyse")}#turn=2`);
  assert.match(await page.textContent("#advice"), /X played 99 99 instead of .*had a legal move/);
  const cells = async (selector) => (await shape(page, selector)).split("M").length;
  assert.equal(await cells("#better"), await cells("#piece path"));
  assert.equal(await page.textContent("#legend"), "Chance to win (squeezed from turn 6)");
  const { width } = await page.locator("#timeline").boundingBox();
  await page.click("#timeline", { position: { x: 0.4 * width, y: 20 } });
  assert.equal(await desk.turn(page), 3);
});

test("an embedded game hurries, and tells its parent when it has ended", async (context) => {
  desk.pageOf("large.txt");
  desk.save("parent.html", "<iframe src='large.txt.html#embed'></iframe>");
  const page = await desk.visit(context, `file://${desk.folder}/`);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.goto(`file://${desk.folder}/parent.html`);
  await page.evaluate(() => addEventListener("message", ({ data }) => document.body.append(data)));
  assert.ok(await page.frameLocator("iframe").locator("nav").isHidden());
  for (let time = 0; time < 40_000; time += 500) await page.clock.fastForward(500);
  await desk.shows(page, "body", "gridarena:ended");
});

test("names stay text", async (context) => {
  const name = '</script><!--<img src=x onerror=alert(1)>"the frames"&lt;the bookmark';
  desk.save("named.txt", read("filler.txt").replaceAll("filler_player --level easy", name));
  const page = await open(context, "named.txt");
  assert.equal((await texts(page, ".name"))[1], "</script><!--<…lt;the bookmark");
  assert.ok((await page.title()).endsWith(name));
  assert.equal(await page.locator("img").count(), 0);
});

test("a turn shows its stderr and its drawing, and Space presses no button", async (context) => {
  const lines = ["<b>hm", "@mark 1 1", "@label 2 2 hi", "@heat 3 0 1 2"];
  const stderr = lines.map((line) => `# stderr 2 p2| ${line}\n`).join("");
  desk.save("chatty.txt", read("filler.txt").replace("<got (X)", `${stderr}$&`));
  const page = await open(context, "chatty.txt", "#turn=1");
  await page.click("#forward");
  assert.equal(await page.textContent("#stderr"), "X <b>hm\n");
  assert.equal(await page.locator("#drawing :is(.heat, .outline, text)").count(), 4);
  await desk.press(page, " ");
  await desk.shows(page, "#stderr:empty", "");
});

test("there is no sound until it is turned on", async (context) => {
  const page = await open(context, "filler.txt", "#turn=1");
  await page.evaluate(() => {
    const { resume } = AudioContext.prototype;
    AudioContext.prototype.resume = function () {
      document.body.dataset.sounded = "";
      return resume.call(this);
    };
  });
  await desk.press(page, " ");
  await page.waitForFunction(() => !document.querySelector("#turn").textContent.includes(" 1 "));
  assert.equal(await page.getAttribute("body", "data-sounded"), null);
  await page.click("#sound");
  await desk.press(page, "Home", " ");
  await page.locator("body[data-sounded]").waitFor();
});
