// Runs the binary named by $REDUCTIO, and Chromium or, with BROWSER=firefox, Firefox.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";

export const project = (name) => path.resolve(import.meta.dirname, "../..", name);
const binary = path.resolve(process.env.REDUCTIO ?? project("target/debug/reductio"));
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "reductio-browser-"));
const downloads = fs.mkdtempSync(path.join(folder, "downloads-"));
const PATIENCE = 40_000;
const onPath = (...names) =>
  names
    .flatMap((name) => process.env.PATH.split(path.delimiter).map((at) => path.join(at, name)))
    .find(fs.existsSync);

const browser = await puppeteer.launch(
  process.env.BROWSER === "firefox"
    ? {
        browser: "firefox",
        executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
        extraPrefsFirefox: {
          "browser.download.folderList": 2,
          "browser.download.dir": downloads,
          "browser.download.alwaysOpenPanel": false,
          "browser.download.viewableInternally.enabledTypes": "",
        },
      }
    : {
        executablePath: process.env.CHROMIUM ?? onPath("chromium"),
        args: ["--no-sandbox", "--disable-gpu", "--disable-quic"],
        downloadBehavior: { policy: "allow", downloadPath: downloads },
      },
);
after(async () => {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
});

export const scratch = (name) => path.join(folder, name);

/** Writes text, or an object as JSON, and gives the file's path. */
export function file(name, contents) {
  const text = typeof contents === "string" ? contents : JSON.stringify(contents);
  fs.writeFileSync(scratch(name), text);
  return scratch(name);
}

export function reductio(args, status = 0) {
  const run = spawnSync(binary, args, { encoding: "utf8", maxBuffer: 1 << 28 });
  assert.equal(run.status, status, run.stderr);
  return run.stdout;
}

/** What another tool prints. */
export function tool(command, ...args) {
  const run = spawnSync(command, args, { encoding: "utf8" });
  assert.deepEqual([run.status, run.stderr], [0, ""]);
  return run.stdout;
}

/** Opens a page. The test fails on any error in it, and on any request to another place. */
export async function visit(test, url) {
  const page = await browser.newPage();
  await page.setViewport({ width: 1400, height: 850 });
  page.setDefaultTimeout(PATIENCE);
  page.faults = [];
  page.on("console", (message) => message.type() === "error" && page.faults.push(message.text()));
  page.on("pageerror", (error) => page.faults.push(error.message));
  const isOurs = (address) => address.startsWith(url) || /^(data|blob):/.test(address);
  page.on("request", (request) => isOurs(request.url()) || page.faults.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(page.faults, []);
  });
  await page.goto(url);
  return page;
}

export async function playground(test, ...args) {
  const server = spawn(binary, ["play", "--port", "0", "--no-open", ...args]);
  const [url] = await Promise.race([
    once(readline.createInterface(server.stdout), "line"),
    once(server, "exit").then(() => assert.fail(String(server.stderr.read()))),
  ]);
  try {
    return Object.assign(await visit(test, url), { server });
  } finally {
    test.after(() => server.kill());
  }
}

/** Waits until `look` gives something, and gives that. */
export async function until(look, complaint = () => "it never came") {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await sleep(20)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(await complaint());
}

/** An element's text, with its white space made plain. It is empty while the element is hidden. */
export const textOf = (page, selector) =>
  page.evaluate((selector) => {
    const element = document.querySelector(selector);
    return element?.checkVisibility() ? element.textContent.replace(/\s+/g, " ").trim() : "";
  }, selector);

/** Waits until an element shows a text, or one that matches. */
export function sees(page, selector, pattern) {
  const matches = (text) =>
    pattern instanceof RegExp ? pattern.test(text) : text.includes(pattern);
  const complaint = async () =>
    `${selector} says "${await textOf(page, selector)}", not ${pattern}. ${await textOf(page, "#error")}`;
  return until(async () => matches(await textOf(page, selector)), complaint);
}

export const property = (page, selector, name) =>
  page.$eval(selector, (element, name) => element[name], name);

export const count = (page, selector) => page.$$eval(selector, (found) => found.length);

/** Presses keys one after another. `Control+z` holds one while it presses the other. */
export async function press(page, ...chords) {
  for (const keys of chords.map((chord) => chord.split(/\+(?=.)/))) {
    for (const key of keys) await page.keyboard.down(key);
    for (const key of keys.reverse()) await page.keyboard.up(key);
  }
}

export async function fill(page, selector, text) {
  await page.$eval(selector, (input, text) => (input.value = text.slice(0, -1)), text);
  await page.focus(selector);
  await page.$eval(selector, (input) => input.setSelectionRange(1e6, 1e6));
  await page.keyboard.type(text.slice(-1));
}

/** Picks from a drop-down, and leaves the focus on it as a click does. */
export async function pick(page, selector, text) {
  await page.focus(selector);
  const find = (select, text) =>
    [...select.options].find((option) => option.value === text)?.value ??
    [...select.options].find((option) => option.text.includes(text)).value;
  await page.select(selector, await page.$eval(selector, find, text));
}

export const open = async (page, path) => (await page.$("#file")).uploadFile(path);

/** Evaluates a function of the stage and its camera in the page. */
export const onStage = (page, look, ...args) =>
  page.evaluate(
    `import(location.href + "stage.js").then((module) => (${look})(module, ...${JSON.stringify(args)}))`,
  );

/** Where a vertex is on the page. */
export async function pixelOf(page, name) {
  // The stage learns of a new size only in the next frame.
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  const look = ({ stage, camera }, name) => {
    const [x, y] = camera.toStage(stage.scene.vertices.find((vertex) => vertex.name === name).at);
    const { left, top } = document.getElementById("stage").getBoundingClientRect();
    return [left + x, top + y];
  };
  return onStage(page, look, name);
}

export async function clickVertex(page, name, options) {
  await page.mouse.click(...(await pixelOf(page, name)), options);
}

export async function drag(page, [x, y], across, down) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + across, y + down, { steps: 3 });
  await page.mouse.up();
}

/** The name and the text of the file that Save gives. */
export async function saved(page, format) {
  fs.readdirSync(downloads).forEach((name) => fs.rmSync(path.join(downloads, name)));
  if (format) await page.select("#format", format);
  await page.click("#save");
  const isWhole = (name) =>
    !/^\.|\.(part|crdownload)$/.test(name) &&
    fs.statSync(path.join(downloads, name), { throwIfNoEntry: false })?.size > 0;
  const name = await until(
    () => fs.readdirSync(downloads).find(isWhole),
    async () => `nothing was saved. ${await textOf(page, "#error")}`,
  );
  return { name, text: fs.readFileSync(path.join(downloads, name), "utf8") };
}

export const savedBoard = async (page) => JSON.parse((await saved(page, "json")).text);

/** Always takes the first move on offer, until the game is over. */
export async function playOut(page) {
  for (;;) {
    await sees(page, "#turn", /Your move|Game over/);
    if ((await textOf(page, "#turn")).includes("Game over")) return;
    await page.$eval("#move-1", (button) => button.click());
  }
}

/** Keeps a screenshot, if $SCREENSHOTS names a folder. */
export async function screenshot(page, name) {
  if (!process.env.SCREENSHOTS) return;
  await sleep(200);
  await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) });
}
