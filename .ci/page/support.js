// A browser and a scratch folder. The programs are on PATH, and CHROMIUM names the browser.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

/** Only a hang takes this long, however slow the machine. */
const PATIENCE = 180_000;

export const folder = mkdtempSync(join(tmpdir(), "replay-"));
const { CHROMIUM, FIREFOX } = process.env;
const browser = await (FIREFOX
  ? firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX })
  : chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] }));

export async function tidyUp() {
  await browser.close();
  rmSync(folder, { recursive: true });
}

export const shell = (line) => execSync(line, { cwd: folder, encoding: "utf8", stdio: "pipe" });
export const read = (file) => readFileSync(join(folder, file), "utf8");
export const save = (file, text) => writeFileSync(join(folder, file), text);

/** Copies in a file of the project's. */
export function borrow(path, file) {
  copyFileSync(new URL(`../../${path}`, import.meta.url), join(folder, file));
}

/** The referee's exit status names the winner, so `cat` hides it. */
export function playFiller(file, map, second = "filler_player --level easy") {
  shell(`${map} | filler_vm -f - -s 1 -t 600 -p1 'filler_player --level medium' -p2 '${second}' \
    | cat > ${file}`);
}

export function playBomb(file) {
  shell(`mapgen bomb --size 9x11 --players 4 --seed 1 | bomb_server --map - --listen 127.0.0.1:0 --lockstep \
    --tick-ms 600000 --seed 1 --rounds 2 --record ${file} --bot 'bomb_bot --level medium' \
    ${"--bot 'bomb_bot --level easy' ".repeat(3)}`);
}

/** Writes a game's page, and gives its address. */
export function pageOf(game, flags = "") {
  shell(`replay ${game} ${flags} --html ${game}.html`);
  return pathToFileURL(join(folder, `${game}.html`)).href;
}

/** Opens an address. The test fails if the page throws, logs an error or asks for a place outside `home`. */
export async function visit(context, address, { home, ...options } = {}) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(PATIENCE);
  const troubles = [];
  const isOwn = (url) =>
    url.startsWith(home ?? address.split("#")[0]) || /^(about|data):/.test(url);
  // A live page tries again when its server has gone.
  const isTrouble = (message) => message.type() === "error" && !message.text().includes("net::");
  page.on("dialog", (dialog) => troubles.push(dialog.message()) && dialog.dismiss());
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => isTrouble(message) && troubles.push(message.text()));
  page.on("request", (request) => isOwn(request.url()) || troubles.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(troubles, []);
  });
  await page.goto(address);
  return page;
}

export const open = (context, game, hash = "", options = {}) =>
  visit(context, pageOf(game) + hash, options);
export const texts = (page, selector) => page.locator(selector).allTextContents();
export const turn = async (page) => Number((await page.textContent("#turn")).split(" ")[1]);
export const shows = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}
