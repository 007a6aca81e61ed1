// replay's page on a projector and on a phone.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import * as desk from "./support.js";

after(desk.tidyUp);
desk.playBomb("bomb.jsonl");

const boxes = (page, selector) =>
  page.$$eval(selector, (all) => all.map((one) => one.getBoundingClientRect().toJSON()));

for (const [width, height, type] of [
  [1920, 1080, 28],
  [390, 720, 14],
  [844, 390, 14],
]) {
  test(`at ${width} by ${height} the board, the players and Play are in view`, async (context) => {
    const page = await desk.open(context, "bomb.jsonl", "#turn=3", { viewport: { width, height } });
    const parts = await boxes(page, "#board, #cards li, #play, #timeline");
    const [list] = await boxes(page, "#cards");
    assert.equal(parts.length, 7);
    for (const { left, top, right, bottom } of parts) {
      assert.ok(left >= 0 && top >= 0 && right <= width && bottom <= height);
    }
    assert.ok((await boxes(page, "#cards li")).every(({ bottom }) => bottom <= list.bottom + 1));
    assert.ok(parts[0].width * parts[0].height > 0.25 * width * height);
    const size = await page.$eval(".name", (name) => getComputedStyle(name).fontSize);
    assert.ok(Number.parseFloat(size) >= type, size);
  });
}

test("a phone shows all of the advice", async (context) => {
  const phone = { viewport: { width: 390, height: 720 } };
  const page = await desk.visit(context, desk.pageOf("bomb.jsonl", "--analyse"), phone);
  await page.locator("#events .death").first().dispatchEvent("click");
  assert.match(await page.textContent("#advice"), /last safe turn/);
  await page.$eval("#advice", (advice) => advice.append(" and more".repeat(20)));
  const [advice, moment] = [await boxes(page, "#advice"), await boxes(page, "#moment")].flat();
  assert.ok(advice.bottom <= moment.bottom + 1);
});

test("a swipe on the graph scrolls a phone's page, and leaves the game alone", async (context) => {
  if (process.env.FIREFOX) return context.skip("only Chromium can be sent touches");
  const phone = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
  const page = await desk.open(context, "bomb.jsonl", "#turn=3", phone);
  const [{ x, y }] = await boxes(page, "#timeline");
  const finger = await page.context().newCDPSession(page);
  for (const [type, rise] of [
    ["touchStart", 0],
    ["touchMove", 40],
    ["touchMove", 120],
    ["touchEnd"],
  ]) {
    const touchPoints = rise === undefined ? [] : [{ x: x + 200, y: y + 20 - rise }];
    await finger.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await page.waitForFunction(() => scrollY > 0);
  assert.equal(await desk.turn(page), 3);
});

test("chat changes no card's size, and is cut off at its own line", async (context) => {
  desk.borrow("tests/tools/replay/leaver.jsonl", "talk.jsonl");
  const chat = JSON.stringify(`a${"\u0301".repeat(40)} ${"word ".repeat(30)}`);
  desk.save("talk.jsonl", desk.read("talk.jsonl").replace('"hi"', chat));
  const page = await desk.open(context, "talk.jsonl", "#turn=1");
  const silent = await boxes(page, "#cards li");
  await desk.press(page, "ArrowRight");
  const note = page.locator(".note", { hasText: "word" });
  assert.equal(await note.evaluate((it) => getComputedStyle(it).overflow), "hidden");
  assert.deepEqual(await boxes(page, "#cards li"), silent);
});
