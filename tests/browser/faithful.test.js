// The playground gives back what it was given, and shows the board that it tells of.

import assert from "node:assert/strict";
import { test } from "node:test";
import fs from "node:fs";
import { clickVertex, count, drag, file, fill, onStage, open, pick, pixelOf } from "./harness.js";
import { playground, press, project, property, reductio, saved, savedBoard } from "./harness.js";
import { screenshot, sees, textOf, tool, until } from "./harness.js";
import { formula } from "./samples.js";

const networkx = (script, ...args) =>
  tool("/usr/bin/python3", "-c", `import json, sys, networkx as nx\n${script}`, ...args);

/** Opens a board, and waits until Edit shows it. */
async function edit(page, name, contents) {
  await open(page, file(name, contents));
  const shown = (select) => select.selectedOptions[0].text;
  await until(async () => (await page.$eval("#subject", shown)) === name);
  await press(page, "e");
  await sees(page, "#size", "Vertices");
}

/** Clicks so many steps beyond a vertex, in the direction from another. */
async function clickBeyond(page, from, to, steps = 1) {
  const [[x, y], [u, v]] = [await pixelOf(page, from), await pixelOf(page, to)];
  await page.mouse.click(u + steps * (u - x), v + steps * (v - y));
}

async function switchTo(page, game, size) {
  await pick(page, "#game", game);
  await sees(page, "#size", size);
}

test("networkx and neato read their files back, and cells stay cells", async (t) => {
  const graph = {
    directed: false,
    multigraph: false,
    graph: { name: "mine" },
    nodes: [{ id: 0, hue: "red" }, { id: 1 }, { id: 2 }],
    links: [0, 1].map((source) => ({ source, target: source + 1, weight: 0.5 })),
  };
  const page = await playground(t, file("nx.json", graph));
  await sees(page, "#size", "Vertices: 3.");
  await clickVertex(page, "2");
  await press(page, "n");
  await sees(page, "#size", "Vertices: 4.");
  await clickVertex(page, "2", { button: "right" });
  await sees(page, "#size", "Vertices: 3. Edges: 1.");
  const read = `data = json.load(open(sys.argv[1])); data["edges"] = data["links"]
graph = nx.node_link_graph(data); print(graph.graph, graph.nodes.data(), graph.edges.data())`;
  assert.equal(
    networkx(read, file("back.json", (await saved(page)).text)),
    "{'name': 'mine'} [(0, {'hue': 'red'}), (1, {}), (3, {})] [(0, 1, {'weight': 0.5})]\n",
  );

  const laidOut = tool("neato", file("plain.gv", "graph { a [color=red]; a -- b -- c -- a }"));
  const width = (text) => Number(tool("neato", "-n2", "-Tplain", file("w.gv", text)).split(" ")[2]);
  await edit(page, "neato.gv", laidOut);
  await drag(page, await pixelOf(page, "a"), 12, 12);
  await until(async () => !(await property(page, "#edit-undo", "disabled")));
  const { name, text } = await saved(page);
  assert.deepEqual([name, text === laidOut, text.includes("color=red")], ["neato.gv", false, true]);
  assert.ok(Math.abs(width(text) / width(laidOut) - 1) < 0.3, text);
  await page.click("#arrange");
  await until(async () => (await saved(page)).text !== text);
  assert.ok(Math.abs(Math.log2(width((await saved(page)).text) / width(laidOut))) < 1);

  await edit(page, "cells.json", { game: "col", lattice: "square", cells: ["B.", "#R"] });
  await clickBeyond(page, "0,0", "1,0");
  await sees(page, "#size", "Vertices: 4. Edges: 3.");
  assert.equal(await property(page, "#vertex-name", "value"), "2,0");
  const { cells, edges } = await savedBoard(page);
  assert.deepEqual([cells, edges], [["B..", "#R#"], undefined]);
});

test("a gadget of cells is judged and saved, and the goal tool hangs a guard", async (t) => {
  const page = await playground(t, project("gadgets/alternatives/wire-king.toml"));
  await sees(page, "#winner", "The gadget is proved.");
  await screenshot(page, "gadget-cells");
  await clickVertex(page, "2_2:red", { button: "right" });
  await sees(page, "#winner", "The gadget is refuted.");
  const { text } = await saved(page);
  assert.match(text, /lattice = "king"\ncells = \[\n {2}"#12",\n {2}"..#B",\n {2}".",/);
  reductio(["gadget", "prove", file("cut.toml", text)], 1);

  await edit(page, "wire.toml", fs.readFileSync(project("gadgets/wire.toml"), "utf8"));
  await sees(page, "#winner", "The gadget is proved.");
  await page.click("#tool-red");
  await clickVertex(page, "start");
  await sees(page, "#winner", "The gadget is refuted.");
  await screenshot(page, "guard");
  assert.match((await saved(page)).text, /red-guards = .*"start"/);
  await clickVertex(page, "start");
  await sees(page, "#winner", "The gadget is proved.");
});

test("more work than the tab's storage holds outlasts a reload, and boards are renamed and closed", async (t) => {
  const page = await playground(t, "--timeout", "0.05");
  const questions = [];
  page.on("dialog", (dialog) => questions.push(dialog.type()) && dialog.accept("mine"));
  await sees(page, "#formula-shown", "∃x");
  await fill(page, "#formula-text", "exists half");
  const meta = "x".repeat(1_500_000);
  await edit(page, "large.json", { game: "snort", edges: [["a", "b"]], meta });
  for (const vertices of [3, 4, 5, 6]) {
    await press(page, "n");
    await sees(page, "#size", `Vertices: ${vertices}.`);
  }
  await page.click("#rename");
  await page.reload();
  await sees(page, "#size", "Vertices: 6.");
  await sees(page, "#subject", /board\s?large.json\s?mine$/);
  assert.equal(await property(page, "#formula-text", "value"), "exists half");
  await press(page, "u", "u", "u");
  await sees(page, "#size", "Vertices: 3.");
  const { name, text } = await saved(page);
  assert.deepEqual([name, JSON.parse(text).meta === meta], ["mine.json", true]);
  await press(page, "u");
  await sees(page, "#size", "Vertices: 2.");
  await page.click("#close", { count: 2 });
  assert.equal(await count(page, "#subject option"), 2);
  assert.deepEqual(questions, ["prompt", "beforeunload", "confirm"]);
});

test("a change of game converts the links, and an unfinished board is saved and opened", async (t) => {
  const game = "undirected-edge-geography";
  const page = await playground(t, file("row.json", { game, lattice: "square", cells: [".S"] }));
  await sees(page, "#turn", /Your move/);
  await press(page, "e");
  await sees(page, "#winner", "first player wins");
  await switchTo(page, "directed-edge-geography", "Arcs: 2.");
  await sees(page, "#winner", "second player wins");
  await switchTo(page, "poset", "Arcs: 1.");
  await sees(page, "#winner", "first player wins");
  await switchTo(page, "directed-edge-geography", "Arcs: 2.");
  await clickBeyond(page, "0,0", "1,0");
  await sees(page, "#size", "Arcs: 4.");
  await switchTo(page, game, "Edges: 2.");
  assert.deepEqual((await savedBoard(page)).cells, [".S."]);

  await edit(page, "sets.json", { game: "maker-breaker", sets: [[..."abc"], [..."ab"]] });
  await switchTo(page, "poset", "Arcs: 1.");
  await page.click("#tool-edge");
  for (const end of "ba") await clickVertex(page, end);
  await sees(page, "#winner", /^Not playable: (?!.*column).*cycle/);
  await edit(page, "cycle.json", (await saved(page)).text);
  await sees(page, "#winner", /cycle/);
  await switchTo(page, "directed-tron", "Arcs: 2.");
  await page.click("#tool-red");
  await clickVertex(page, "c");
  await edit(page, "one-token.json", (await saved(page)).text);
  await sees(page, "#winner", "place both tokens");
  assert.deepEqual(await onStage(page, ({ stage }) => stage.scene.marks), [
    { vertex: 2, mark: "red-token" },
  ]);
  await pick(page, "#subject", "sets.json, edited");
  await sees(page, "#winner", /cycle/);
  await clickVertex(page, "a", { button: "right" });
  await page.click("#tool-edge");
  await sees(page, "#size", "Vertices: 2.");
  await switchTo(page, "maker-breaker", "Sets: 1.");
  await sees(page, "#sets", /^S1 = \{b, c\}×New set$/);
});

test("a mended program is run again, keeps the user's variables, and can be waited for", async (t) => {
  const right = fs.readFileSync(project("examples/geography.py"), "utf8");
  const program = file("mine.py", right.replace("n % 2 == 0", "n % 2 == 1"));
  const text = file("swapped.txt", "∃x2 ∃x1 (x2)(¬x1)");
  const page = await playground(t, text, "--exec", `python3 ${program}`, "--timeout", "5");
  await sees(page, "#winner-exec", /wins/);
  await page.click("#cell-2-1");
  await page.click("#cell-2-1");
  await page.click("#cell-2-2");
  await sees(page, "#formula-shown", "∃x2 ∃x1 (x2)(¬x2)");
  await sees(page, "#winner-exec", "✗");
  await press(page, "s");
  await sees(page, "#steps-claim", "That is wrong: the formula is false");
  await screenshot(page, "wrong");
  file("mine.py", right);
  await page.reload();
  await sees(page, "#steps-claim", "That is right");
  assert.ok(!(await savedBoard(page)).vertices.includes("pad"));
  await press(page, "ArrowRight");
  await sees(page, "#assignment", /^x2 = (true|false)pad1 = \?x1 = \?$/);
  await sees(page, "#sentence", "sets x2");

  file("mine.py", "import time; time.sleep(5)");
  await press(page, "f");
  await sees(page, "#busy", "Building the board…");
  await page.click("#remove-clause-1", { count: 2 });
  assert.equal(await textOf(page, "#formula-shown"), "∃x2 ∃x1 (¬x2)");
  await sees(page, "#busy", "Building the board…");
  await page.click("#cancel");
  await sees(page, "#error", "Cancelled.");
});

test("each badge stands clear, by its own vertex", async (t) => {
  const board = reductio(["reduce", "maker-breaker", file("formula.txt", formula(1, 1))]);
  const page = await playground(t, file("sets.json", board));
  await sees(page, "#turn", /Your move/);
  await page.click("#marks");
  await sees(page, "#turn", /perfect play/);
  await screenshot(page, "badges");
  const look = ({ stage, camera }) =>
    stage.badges.map((badge) => ({
      ...badge,
      at: camera.toStage(stage.scene.vertices[badge.spot.vertex].at),
    }));
  const badges = await until(async () => {
    const shown = await onStage(page, look);
    return (
      shown.some(({ text }) => /\D/.test(text)) &&
      shown.sort((one, other) => one.at[0] - other.at[0])
    );
  });
  assert.equal(badges.length, await count(page, "#moves button"));
  badges.forEach(({ corner: [left, top], size: [width, height], at: [x] }, index) => {
    assert.ok(Math.abs(left + width / 2 - x) < 1);
    const isClear = ({ corner }) => left + width < corner[0] || Math.abs(top - corner[1]) > height;
    assert.ok(badges.slice(index + 1).every(isClear));
  });

  const column = { a: [0, 0], b: [0, 0.6], c: [0, 1.2], far: [0, 25] };
  await open(
    page,
    file("column.json", {
      game: "col",
      vertices: Object.keys(column),
      edges: [],
      positions: column,
    }),
  );
  await sees(page, "#moves", /far \(/);
  const top = await until(async () => {
    const shown = await onStage(page, look);
    return shown.length === 4 && shown[0];
  });
  assert.ok(top.corner[1] < top.at[1], "under its vertex, it would lie on the next");
});
