// Opens a contest's site in Chromium. The programs are on PATH, and CHROMIUM names the browser.

import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const HOSTILE = "<img src=x onerror=alert(1)></pre><script>alert(2)</script>";
const PATIENCE_MS = 120_000;

const folder = mkdtempSync(join(tmpdir(), "site-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const write = (name, text) => writeFileSync(join(folder, name), text);
write("crash.sh", `read line; echo '${HOSTILE}' >&2; exit 1`);
write("tiny", "O....\n.....\n.....\n.....\n....X\n");
write(
  "bots",
  "strong:filler_player --level medium\nweak:filler_player --level easy\ncrash:sh crash.sh",
);
// A bot with no label is known by its command, which may be any text.
execSync(`tournament filler --roster bots --games 4 --site site "echo 0 0 # ${HOSTILE}"`, {
  cwd: folder,
  stdio: "pipe",
});
const onDisk = pathToFileURL(join(folder, "site/index.html")).href;

/** The test fails if the page throws, logs an error or opens a dialog. */
async function open(context, address, viewport) {
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(PATIENCE_MS);
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("dialog", (dialog) => troubles.push(dialog.message()) && dialog.dismiss());
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(troubles, []);
  });
  await page.goto(address);
  return page;
}

const overflows = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

test("from disk, on a phone, the standings lead to a bot's crash and its game", async (context) => {
  const page = await open(context, onDisk, { width: 390, height: 720 });
  const names = await page.locator(".standings bdi").allTextContents();
  assert.deepEqual(names.slice(0, 2), ["strong", "weak"]);
  assert.ok(names.includes(`echo 0 0 # ${HOSTILE}`));
  assert.equal(await page.locator(".cross tbody td:not(.none)").count(), 12);
  assert.equal(await overflows(page), false);

  await page.locator(".standings").getByRole("link", { name: "crash", exact: true }).click();
  assert.equal(await page.locator("pre").first().textContent(), `${HOSTILE}\n`);
  assert.equal(await page.locator(".games li").count(), 12);
  assert.equal(await overflows(page), false);

  await page.locator(".incident a").first().click();
  await page.locator("canvas").first().waitFor();
  assert.match(page.url(), /games\/[0-9a-f]+\.html#turn=[12]$/);
});

test("the projector follows a running contest, and plays game after game", async (context) => {
  // The last two games wait for the folder `go`.
  const wait = "until [ -d go ]; do sleep 0.1; done";
  const gated = `echo >> starts; [ $(wc -l < starts) -le 2 ] || ${wait}; exec filler_player`;
  const flags = ["--map", "tiny", "--games", "4", "--jobs", "1", "--time", "300", "--serve"];
  const tournament = spawn("tournament", ["filler", ...flags, `a:${gated}`, "b:filler_player"], {
    cwd: folder,
  });
  context.after(async () => {
    tournament.kill();
    await once(tournament, "exit");
  });
  const [greeting] = await once(tournament.stderr, "data");
  const address = `http://${/^listening on (127\.0\.0\.1:\d+)/.exec(greeting)[1]}`;

  const page = await open(context, `${address}/projector`, { width: 1920, height: 1080 });
  await page.getByText("2 of 4 games").waitFor();
  const front = await open(context, address, { width: 1280, height: 720 });
  await front.getByText("2 of 4 games").waitFor();
  await page.frameLocator("#game").locator("canvas").first().waitFor();
  const first = await page.locator("#game").getAttribute("src");
  assert.equal(await page.locator("#standings .playing").count(), 2);

  mkdirSync(join(folder, "go"));
  await front.getByText("4 games", { exact: true }).waitFor();
  await page.getByText("4 games", { exact: true }).waitFor();
  await page.locator(`#game:not([src="${first}"])`).waitFor({ timeout: 80_000 });
  assert.equal((await fetch(`${address}/.tournament-site`)).status, 404);
});
