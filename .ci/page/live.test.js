// replay --serve, fed by hand, with Chromium as its viewer.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import * as desk from "./support.js";

const { shows, visit } = desk;
after(desk.tidyUp);
desk.playBomb("bomb.jsonl");
const record = desk.read("bomb.jsonl").split(/(?<=\n)/);
/** The game's line and the first round's come before the first tick. */
const upTo = (tick) => record.slice(0, 2 + tick).join("");

async function serve(context, address = "127.0.0.1:0") {
  const server = spawn("replay", ["--serve", address]);
  context.after(() => server.kill());
  const [line] = await once(createInterface(server.stderr), "line");
  return Object.assign(server, { address: line.replace("listening on ", "") });
}

test("an early viewer waits for the game, and follows it to its end", async (context) => {
  const server = await serve(context);
  const page = await visit(context, `http://${server.address}/`);
  await shows(page, "#caption", "Waiting for the game");
  server.stdin.write(upTo(3));
  await shows(page, "#turn", "Turn 3 of 3");
  await shows(page, "#now", "Live");
  server.stdin.end(record.join("").slice(upTo(3).length));
  await page.locator("#now").waitFor({ state: "hidden" });
  await desk.press(page, "End");
  assert.match(await page.textContent("#banner"), /wins the game|is a tie/);
});

test("a late viewer joins at now, and can go to the start and back", async (context) => {
  const server = await serve(context);
  server.stdin.write(upTo(4));
  await shows(await visit(context, `http://${server.address}/`), "#turn", "of 4");
  const page = await visit(context, `http://${server.address}/`);
  assert.equal(await page.textContent("#turn"), "Turn 4 of 4");
  await desk.press(page, "Home");
  server.stdin.write(record[6]);
  await shows(page, "#turn", "Turn 0 of 5");
  await page.click("text=Jump to now");
  await shows(page, "#turn", "Turn 5 of 5");
});

test("a viewer whose connection drops says so, and recovers", async (context) => {
  const first = await serve(context);
  first.stdin.write(upTo(2));
  const page = await visit(context, `http://${first.address}/`);
  await shows(page, "#turn", "Turn 2 of 2");
  first.kill();
  await once(first, "exit");
  await shows(page, "#now", "Reconnecting");
  (await serve(context, first.address)).stdin.write(upTo(5));
  await shows(page, "#turn", "Turn 5 of 5");
  await shows(page, "#now", "Live");
});

test("after the end, pages let go of the server and take up its next game", async (context) => {
  const first = await serve(context);
  first.stdin.end(record.join(""));
  const page = await visit(context, `http://${first.address}/`);
  await page.waitForEvent("request");
  await shows(page, "#turn", `of ${record.filter((line) => line.includes('"tick",')).length}`);
  await desk.press(page, "End");
  first.kill();
  await once(first, "exit");
  const next = await serve(context, first.address);
  await shows(page, "#now", "Next game");
  await page.reload();
  next.stdin.write(upTo(3));
  await shows(page, "#turn", "Turn 3 of 3");
  await shows(page, "#now", "Live");
});
