// The main paths, which are run in both browsers.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { clickVertex, count, drag, file, fill, open, pick, pixelOf, playOut } from "./harness.js";
import { playground, press, project, property, reductio, saved, savedBoard } from "./harness.js";
import { scratch, screenshot, sees, textOf, visit } from "./harness.js";
import { HOSTILE, fork, report } from "./samples.js";

test("a game is played to its end, with undo, reset, marks and either side", async (t) => {
  const page = await playground(t, fork);
  await sees(page, "#turn", /Your move/);
  await page.click("#marks");
  await sees(page, "#move-1", "a (loses)");
  await sees(page, "#move-2", "b (wins)");
  await screenshot(page, "play");
  await clickVertex(page, "a");
  await sees(page, "#turn", /You lose/);
  await press(page, "u");
  await sees(page, "#move-2", /wins/);
  await press(page, "2");
  await sees(page, "#sentence", `The second player moves to ${HOSTILE}.`);
  await sees(page, "#turn", /with perfect play/);
  await page.click("#move-1");
  await sees(page, "#turn", /You win/);
  assert.equal(await count(page, "img"), 0);
  assert.match((await saved(page, "tex")).text, /\[first number\] at .*\{3\}/);
  await page.click("#reset");
  await sees(page, "#sentence", /starts on s/);
  await pick(page, "#side", "second");
  await sees(page, "#sentence", /The first player moves to b/);
});

test("a graph is edited with the pointer, and its winner follows", async (t) => {
  const page = await playground(t, fork);
  await sees(page, "#turn", /Your move/);
  await page.click("#tab-edit");
  await sees(page, "#winner", /first player wins/);
  await clickVertex(page, HOSTILE, { button: "right" });
  await sees(page, "#size", "Vertices: 4. Arcs: 3.");
  await page.mouse.click(1200, 150);
  await sees(page, "#size", "Vertices: 5.");
  await page.click("#tool-edge");
  await clickVertex(page, "b");
  await clickVertex(page, "v1");
  await sees(page, "#winner", /second player wins/);
  await page.click("#tool-start");
  await clickVertex(page, "a");
  await sees(page, "#winner", /first player wins/);

  await pick(page, "#game", "slime-trail");
  await sees(page, "#winner", /no goal can be reached/);
  await page.click("#tool-red");
  await clickVertex(page, "v1");
  await sees(page, "#winner", /Red wins/);
  await page.click("#tool-blue");
  await clickVertex(page, "end");
  await sees(page, "#winner", /Blue wins/);

  const before = await savedBoard(page);
  await drag(page, await pixelOf(page, "b"), 0, 70);
  await screenshot(page, "edit");
  const after = await savedBoard(page);
  assert.ok(after.positions.b[1] > before.positions.b[1] + 0.5);
  assert.deepEqual(after.goals, { blue: ["end"], red: ["v1"] });
  const solved = reductio(["solve", file("edited.json", after), "--json"]);
  assert.equal(JSON.parse(solved).winner, "first");

  await open(page, fork);
  await sees(page, "#size", "Vertices: 5. Arcs: 5.");
  await open(page, file("broken.json", '{ "game": "chess" }'));
  await sees(page, "#error", /broken.json: line 1, column 11: unknown game/);
});

test("a graph is edited with the keyboard alone", async (t) => {
  const page = await playground(t, fork);
  await sees(page, "#turn", /Your move/);
  await press(page, "e");
  await sees(page, "#winner", /first player wins/);
  await page.focus("#clear");
  await press(page, "Enter");
  await sees(page, "#winner", /second player wins/);
  await press(page, "n");
  await sees(page, "#size", "Vertices: 2.");
  await press(page, "2", ",", "Enter", ".", "Enter");
  await sees(page, "#winner", /first player wins/);
  await press(page, "Delete");
  await sees(page, "#size", "Vertices: 1. Arcs: 0.");
  await press(page, "u");
  await sees(page, "#size", "Vertices: 2. Arcs: 1.");
  await press(page, ".");
  await fill(page, "#vertex-name", "__proto__");
  await press(page, "Enter");
  assert.deepEqual((await savedBoard(page)).edges, [["__proto__", "v2"]]);
});

test("a formula is built, and its truth stands beside the winner of each reduction", async (t) => {
  const page = await playground(t);
  const offered = reductio(["list"]);
  const agree = async (formula, truth) => {
    await sees(page, "#formula-shown", new RegExp(`^${formula.replace(/[()]/g, "\\$&")}$`));
    await sees(page, "#truth", String(truth));
    await sees(page, "#winner-directed-geography", `${truth ? "first" : "second"} player wins ✓`);
    await sees(page, "#winner-slime-trail", `${truth ? "Blue" : "Red"} wins ✓`);
    await sees(page, "#winner-maker-breaker", `${truth ? "Breaker" : "Maker"} wins ✓`);
  };
  await agree("∃x ∀y ∃z (x ∨ y ∨ ¬z)(¬x ∨ z)(¬y ∨ z)", true);
  const fromQbf = [...offered.matchAll(/^ {2}(\S+) .*\n +qbf →/gm)].map((match) => match[1]);
  assert.ok(fromQbf.length >= 8);
  for (const name of fromQbf) assert.equal(await count(page, `#winner-${name}`), 1, name);
  await sees(page, "#winner-tron", "first player wins ✓");
  await screenshot(page, "formula");
  for (const button of ["quantifier-3", "remove-variable-2", "add-variable", "add-clause"])
    await page.click(`#${button}`);
  for (const cell of ["4-3", "3-3", "2-1", "2-3", "1-1"]) await page.click(`#cell-${cell}`);
  await agree("∃x ∀z ∃y (¬x ∨ ¬z)(z ∨ y)(z ∨ y)(y)", true);

  await fill(page, "#formula-text", "exists x (x |");
  await page.click("#use-text");
  await sees(page, "#error", /line 1/);
  await fill(page, "#formula-text", "p cnf 1 2\ne 1 0\n1 0\n1 0");
  await page.click("#use-text");
  await agree("∃x1 (x1)(x1)", true);
  await sees(page, "#winner-slime-trail-as-described", "Red wins ✗");
  await sees(page, "#view-formula", /without its figures/);
  await page.click("#quantifier-1");
  await agree("∀x1 (x1)(x1)", false);
});

test("Step through shows the formula, the literal and the loser's choices, and keeps its place", async (t) => {
  const page = await playground(t);
  await sees(page, "#truth", "true");
  await press(page, "s");
  await sees(page, "#steps-result", "The first player wins");
  await sees(page, "#assignment", "x = ?y = ?z = ?");
  await page.click("#step-next");
  await sees(page, "#sentence", /which sets x to (true|false)/);
  assert.deepEqual(
    [await count(page, ".clause .true"), await count(page, ".clause .false")],
    [1, 1],
  );
  await press(page, "ArrowRight", "ArrowRight", "ArrowRight");
  await sees(page, "#reason", /other move loses too: y.[TF].*the formula would be true/);
  await press(page, "End", "ArrowLeft");
  await sees(page, "#reason", "Every clause has a true literal.");
  await press(page, "End");
  await sees(page, "#sentence", /picks clause \d's literal ¬?[xyz], which is true/);
  assert.equal(await count(page, ".challenged .picked.true"), 1);
  await screenshot(page, "steps");
  await press(page, "ArrowLeft");
  const place = await textOf(page, "#step-progress");
  await press(page, "p");
  await sees(page, "#turn", /Your move/);
  await press(page, "s");
  await sees(page, "#step-progress", place);
});

test("a report's counterexample is lost by the side that should have won", async (t) => {
  const page = await playground(t, report);
  await sees(page, "#annotation", /property winner.*true, but Red wins.*without its figures/);
  await sees(page, "#turn", /this side should win/);
  assert.equal(await property(page, "#side", "value"), "first");
  await playOut(page);
  await sees(page, "#turn", /You lose/);
  await page.click("#to-fault");
  await sees(page, "#sentence.off-route", /Red moves to clause-\d.c, back along a link/);
  await screenshot(page, "counterexample");
});

test("a Tron counterexample from a Python reduction is played, in the playground and offline", async (t) => {
  const right = fs.readFileSync(project("examples/tron.py"), "utf8");
  const slipped = file("slipped.py", right.replace("range(1, 2 * m)", "range(1, 2 * m - 1)"));
  const exec = ["--batch", "--exec", `python3 ${slipped}`];
  const check = [
    "check",
    ...exec,
    "--cases",
    "20",
    "--max-vars",
    "2",
    "--json",
    "--pictures",
    scratch("tron"),
  ];
  const page = await playground(t, file("tron.json", reductio(check, 1)), ...exec);
  await sees(page, "#annotation", /property winner/);
  await sees(page, "#turn", /this side should win/);
  await clickVertex(page, (await textOf(page, "#move-1")).slice(2));
  await playOut(page);
  await sees(page, "#turn", /You lose/);
  await press(page, "s");
  await sees(page, "#steps-result", /player wins/);
  await press(page, "End");
  await sees(page, "#sentence", /cannot move/);
  await screenshot(page, "tron");
  await press(page, "f");
  await sees(page, "#winner-exec", /✓|✗/);

  const offline = await visit(t, pathToFileURL(scratch("tron/exec-winner.html")).href);
  const tokens = () =>
    offline.$$eval(".mark:not(.ahead) .stone", (all) =>
      all.map(({ cx, cy }) => `${cx.baseVal.value} ${cy.baseVal.value}`),
    );
  await sees(offline, "#sentence", "The tokens start on p1 and p2.");
  const atStart = await tokens();
  await press(offline, "ArrowRight", "ArrowRight");
  assert.equal(await count(offline, "#board [data-move]:not(.ahead)"), 2);
  assert.equal(new Set([...atStart, ...(await tokens())]).size, 4);
  await press(offline, "End");
  const ending = (await textOf(offline, "#sentence")).match(/so the \w+ player wins/)[0];
  await press(offline, "Home");
  if (!(await count(offline, ".offer"))) await press(offline, "ArrowRight");
  await screenshot(offline, "tron-offline");
  assert.equal(await count(offline, ".offer"), 2);
  while (await count(offline, ".offer")) await (await offline.$$(".offer")).at(-1).click();
  await sees(offline, "#progress", "Game over");
  await sees(offline, "#sentence", ending);
});

test("a counterexample's page steps through its line, and goes to its fault", async (t) => {
  reductio(["draw", report, "-o", scratch("winner.html"), "--caption", HOSTILE]);
  const page = await visit(t, pathToFileURL(scratch("winner.html")).href);
  const shown = async () => [
    await count(page, "#board .vertex.deleted"),
    await count(page, "#board [data-move]:not(.ahead)"),
  ];
  await sees(page, "header", /without its figures/);
  await sees(page, "header", HOSTILE);
  assert.deepEqual([await count(page, "img"), ...(await shown())], [0, 0, 0]);
  await press(page, "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft");
  assert.deepEqual(await shown(), [2, 2]);
  await sees(page, "#assignment", /x1 = (true|false)/);
  assert.equal(await count(page, "#formula .true, #formula .false"), 2);
  const width = () => page.$eval("#board svg", (svg) => svg.viewBox.baseVal.width);
  const whole = await width();
  await page.click("#fault");
  await sees(page, "#sentence", /leaves the intended route/);
  assert.ok((await width()) < whole);
  await screenshot(page, "page");
  await press(page, "End", "0");
  await sees(page, "#sentence", /so Red wins/);
  assert.equal(await width(), whole);
});

test("after a drop-down or a radio button is used, keys still go to the board", async (t) => {
  const page = await playground(t, fork);
  await sees(page, "#turn", /Your move/);
  await pick(page, "#side", "second");
  await sees(page, "#sentence", /moves to b/);
  await press(page, "ArrowUp");
  await page.focus("#subject");
  await press(page, "t", "ArrowUp");
  assert.equal(await property(page, "#side", "value"), "second");
  assert.equal(await property(page, "#subject", "selectedIndex"), 1);
  await press(page, "e");
  await sees(page, "#winner", /first player wins/);
  await pick(page, "#game", "poset");
  await sees(page, "#game-summary", /Take an element/);
  await press(page, "u");
  await sees(page, "#size", "Arcs: 5");
  assert.equal(await property(page, "#game", "value"), "directed-edge-geography");
  await sees(page, "#winner", /first player wins/);
  await clickVertex(page, "a");
  await page.click("#tool-remove");
  await press(page, "ArrowDown");
  assert.ok(await property(page, "#tool-remove", "checked"));
});

test("a rename changes the name alone", async (t) => {
  const meta = '{"id":123456789012345678901234567890,"seed":18446744073709551615}';
  const board = `{ "game": "snort", "edges": [["a", "b"]], "positions": { "a": [100, 200], "b": [400, 200] }, "meta": ${meta} }`;
  const page = await playground(t, file("pixels.json", board));
  await sees(page, "#turn", /Your move/);
  await press(page, "e");
  await sees(page, "#winner", /wins/);
  await clickVertex(page, "a");
  await fill(page, "#vertex-name", "c");
  await press(page, "Enter");
  const { name, text } = await saved(page, "json");
  assert.deepEqual(
    [name, JSON.parse(text).positions],
    ["pixels.json", { c: [100, 200], b: [400, 200] }],
  );
  assert.ok(text.includes(meta), text);
});
