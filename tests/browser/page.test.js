// The stand-alone page that `draw` writes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  count,
  file,
  press,
  reductio,
  scratch,
  screenshot,
  sees,
  textOf,
  visit,
} from "./harness.js";

function pageOf(t, name, board, ...flags) {
  reductio(["draw", file(`${name}.json`, board), "-o", scratch(`${name}.html`), ...flags]);
  return visit(t, pathToFileURL(scratch(`${name}.html`)).href);
}

const choose = (page, name) =>
  page.$$eval(
    "#moves button",
    (buttons, name) => buttons.find((button) => button.textContent === name).click(),
    name,
  );

const shown = (page, selector) =>
  page.$$eval(
    `main ${selector}`,
    (found) => found.filter((item) => !item.closest(".ahead")).length,
  );

test("a page plays a puzzle, and shows a loop as one", async (t) => {
  const edges = [
    ["a", "b"],
    ["b", "c"],
    ["c", "d"],
    ["b", "e"],
  ];
  const page = await pageOf(t, "slide", {
    game: "sliding-tokens",
    edges,
    stones: ["a"],
    target: "d",
  });
  await sees(page, "h1", "The puzzle is solvable, in 3 moves.");
  for (const move of ["a-b", "b-e", "e-b"]) await choose(page, move);
  await sees(page, "#sentence", "That is a loop: the position is as it was after move 1.");
  await sees(page, "#progress", /^Move 3 of 3 · in a loop$/);
  assert.deepEqual([await shown(page, ".stone"), await count(page, ".latest .arrow")], [1, 2]);
  await screenshot(page, "page-puzzle");
  await press(page, "ArrowRight");
  await sees(page, "#progress", "Move 2 of 3");
  for (const move of ["e-b", "b-a", "a-b", "b-c", "c-d"]) await choose(page, move);
  await sees(page, "#progress", "Move 7 of 7 · Solved");
  assert.doesNotMatch(await textOf(page, "footer"), /player|wins/);
});

test("an arc of constraint logic turns round", async (t) => {
  const edges = [
    ["a", "b"],
    ["b", "a"],
    ["b", "a"],
  ];
  const page = await pageOf(t, "ncl", { game: "ncl", edges, weights: [2, 2, 2], target: 0 });
  const heads = () =>
    page.$$eval("main .head", (found) =>
      found.filter((head) => !head.closest(".ahead")).map((head) => head.getAttribute("d")),
    );
  const before = await heads();
  await press(page, "End");
  const after = await heads();
  assert.deepEqual([before.length, after.length], [3, 3]);
  assert.equal(after.filter((head) => before.includes(head)).length, 1);
});

test("a page of a large grid has a way to the token, and to the next choice", async (t) => {
  const board = reductio(["reduce", "slime-trail-square", file("one.txt", "∃x (x)")]);
  const page = await pageOf(t, "grid", board);
  const moveNumber = async () => Number((await textOf(page, "#progress")).split(" ")[1]);
  const stops = [0];
  while (!(await textOf(page, "#progress")).includes("Game over")) {
    await page.click("#choice");
    stops.push(await moveNumber());
    assert.ok(stops.at(-1) > stops.at(-2));
  }
  assert.ok(3 * stops.length < stops.at(-1), String(stops));
  await page.click("#find");
  const [token, stage] = await page.evaluate(() =>
    ["main .mark:not(.ahead) .token", "main"].map((selector) => {
      const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2, width };
    }),
  );
  assert.ok(Math.hypot(token.x - stage.x, token.y - stage.y) < 5 && token.width > 10);
  await screenshot(page, "page-grid");
});
