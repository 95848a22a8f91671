// The playground keeps the user's work, and says what it cannot keep.

import assert from "node:assert/strict";
import { test } from "node:test";
import { clickVertex, count, drag, file, fill, onStage, open, pick, pixelOf } from "./harness.js";
import { playground, press, project, property, reductio, saved, savedBoard } from "./harness.js";
import { screenshot, sees, textOf, until } from "./harness.js";
import { fork, formula } from "./samples.js";

const reduced = (reduction, text) =>
  file(`${reduction}.json`, reductio(["reduce", reduction, file("formula.txt", text)]));

async function editing(t, ...args) {
  const page = await playground(t, ...args);
  await sees(page, "#turn", /Your move/);
  await press(page, "e");
  await sees(page, "#winner", /wins/);
  return page;
}

async function paste(page, text) {
  await fill(page, "#formula-text", text);
  await page.click("#use-text");
}

test("a gadget opens as one, is judged as it is edited, and is saved as one", async (t) => {
  const page = await playground(t, project("gadgets/arc.toml"));
  await sees(page, "#winner", "The gadget is proved.");
  await sees(page, "#ports", "tail, head");
  await drag(page, await pixelOf(page, "b"), 0, -50);
  await clickVertex(page, "c");
  await fill(page, "#vertex-name", "f");
  await press(page, "Enter");
  const moved = await saved(page);
  assert.equal(moved.name, "arc.toml");
  assert.match(moved.text, /^# The pseudoarc.*through = "tail a f d e head"/s);
  reductio(["gadget", "prove", file("moved.toml", moved.text)]);
  await clickVertex(page, "head", { button: "right" });
  await sees(page, "#error", "head is a port");
  await page.click("#tool-edge");
  await clickVertex(page, "d");
  await clickVertex(page, "e");
  await sees(page, "#winner", "The gadget is refuted.");
  await sees(page, "#gadget-details", /route `through` no longer.*contract/);
  await screenshot(page, "gadget");
  reductio(["gadget", "prove", file("cut.toml", (await saved(page)).text)], 1);

  await open(page, project("gadgets/wire.toml"));
  await sees(page, "#winner", "The gadget is proved.");
  await drag(page, await pixelOf(page, "start"), 0, 30);
  reductio(["gadget", "prove", file("wire.toml", (await saved(page)).text)]);
});

test("the command line's flags leave an opened board alone", async (t) => {
  const graph = file("g.dot", "digraph { a -> end }");
  const page = await editing(t, graph, "--game", "directed-vertex-geography", "--start", "a");
  await open(page, fork);
  await sees(page, "#size", "Vertices: 5.");
  const { game, start } = await savedBoard(page);
  assert.deepEqual([game, start], ["directed-edge-geography", "s"]);
});

test("a graph file is completed on the page, and saved in its own format", async (t) => {
  const page = await playground(
    t,
    file("g.dot", 'digraph { a [pos="0,0"]; b [pos="72,144"]; a -> b }'),
  );
  await sees(page, "#winner", "choose a game");
  await press(page, "p");
  await sees(page, "#error", "choose a game in Edit");
  await press(page, "e");
  await sees(page, "#winner", "choose a game");
  assert.equal(await count(page, "#game [value=snort]"), 0);
  await pick(page, "#game", "directed-edge-geography");
  await sees(page, "#winner", "choose the start");
  await clickVertex(page, "a");
  await sees(page, "#winner", "first player wins");
  const dot = await saved(page);
  assert.deepEqual([dot.name, dot.text.includes('b [pos="72,144"]')], ["g.dot", true]);
  await sees(page, "#notice", /lacks .*`game`.*`start`/);

  const nodes = [
    { id: 1, pos: [0.5, 2] },
    { id: 2, pos: [3, 4] },
  ];
  await open(page, file("n.json", { directed: false, nodes, links: [{ source: 1, target: 2 }] }));
  await sees(page, "#winner", "choose a game");
  await pick(page, "#game", "node-kayles");
  await sees(page, "#winner", "first player wins");
  const written = JSON.parse((await saved(page)).text);
  assert.deepEqual(
    written.nodes.map(({ pos }) => pos),
    nodes.map(({ pos }) => pos),
  );
});

test("a board with long links has room between its vertices", async (t) => {
  const page = await playground(t, reduced("directed-geography", formula(6, 12)));
  await sees(page, "#turn", /Your move/);
  const places = await onStage(page, ({ stage }) => stage.scene.vertices.map(({ at }) => at));
  const gaps = places.flatMap(([x, y], index) =>
    places.slice(0, index).map(([u, v]) => Math.hypot(x - u, y - v)),
  );
  assert.ok(Math.min(...gaps) >= 1);
});

test("a formula whose board is too large shows nothing of the one before", async (t) => {
  const page = await playground(t, "--timeout", "0.05");
  await sees(page, "#truth", "true");
  await page.click("[value=slime-trail]");
  await paste(page, "exists x (x)");
  await sees(page, "#formula-shown", "∃x (x)");
  await press(page, "s");
  await sees(page, "#step-progress", /Move 0/);
  await press(page, "f");
  await paste(page, formula(30, 100));
  await sees(page, "#error", /the playground takes 200000/);
  await sees(page, "#verdicts", /^[^…]*$/);
  await press(page, "s");
  await sees(page, "#error", /the playground takes 200000/);
  await press(page, "ArrowRight");
  assert.deepEqual(
    [await textOf(page, "#step-progress"), await textOf(page, "#position")],
    ["", ""],
  );
});

test("a board keeps its goals while it is tried as another game", async (t) => {
  const goals = { blue: ["b"], red: ["c"] };
  const page = await editing(
    t,
    file("goals.json", {
      game: "slime-trail",
      start: "a",
      edges: [
        ["a", "b"],
        ["a", "c"],
      ],
      goals,
    }),
  );
  await pick(page, "#game", "undirected-edge-geography");
  await press(page, "p");
  await sees(page, "#turn", /Your move/);
  await press(page, "e");
  await sees(page, "#winner", "first player wins");
  await pick(page, "#game", "slime-trail");
  assert.deepEqual((await savedBoard(page)).goals, goals);
});

test("a legend goes with a change to the play, and follows a rename", async (t) => {
  const page = await editing(t, reduced("directed-geography", "∃x (x)"));
  await clickVertex(page, "x.T");
  await fill(page, "#vertex-name", "yes");
  await press(page, "Enter");
  assert.equal((await savedBoard(page)).legend.variables[0].true[0], "yes");
  for (const [tool, ...vertices] of [
    ["start", "x.join"],
    ["edge", "start", "x.F"],
  ]) {
    await page.click(`#tool-${tool}`);
    for (const vertex of vertices) await clickVertex(page, vertex);
    await sees(page, "#notice", "The legend is dropped");
    assert.equal((await savedBoard(page)).legend, undefined);
    await press(page, "Control+z");
    await sees(page, "#winner", /wins/);
  }
  assert.ok((await savedBoard(page)).legend);
});

test("work outlasts a reload, a new formula and another board", async (t) => {
  const page = await editing(t, fork);
  const questions = [];
  page.on("dialog", (dialog) => questions.push(dialog.type()) && dialog.accept());
  await clickVertex(page, "a", { button: "right" });
  await sees(page, "#size", "Vertices: 4.");
  await press(page, "p");
  await sees(page, "#turn", /Your move/);
  await press(page, "1");
  await sees(page, "#sentence", /second player moves/);
  await press(page, "f");
  await paste(page, "forall q (q)");
  await sees(page, "#formula-shown", "∀q (q)");
  await page.reload();
  assert.deepEqual(questions, ["beforeunload"]);
  await sees(page, "#formula-shown", "∀q (q)");
  await press(page, "Control+z");
  await sees(page, "#formula-shown", "∃x ∀y ∃z");
  await pick(page, "#subject", "fork.json, edited");
  await sees(page, "#sentence", /second player moves/);
  await press(page, "e");
  await sees(page, "#size", "Vertices: 4.");
  await press(page, "Control+z");
  await sees(page, "#size", "Vertices: 5.");
  await press(page, "Control+Shift+z");
  await sees(page, "#size", "Vertices: 4.");
  await saved(page, "json");
  await page.reload();
  assert.equal(questions.length, 1);
});

test("on a large board, dragging pans, a double click adds one vertex, and T finds the token", async (t) => {
  const page = await editing(t, reduced("slime-trail", formula(4, 5)));
  const [size, start] = [await textOf(page, "#size"), await pixelOf(page, "x1.start")];
  await drag(page, start, 200, 100);
  assert.ok(Math.abs((await pixelOf(page, "x1.start"))[0] - start[0] - 200) < 1);
  assert.ok(await property(page, "#edit-undo", "disabled"));
  await press(page, "t");
  const [x, y] = await pixelOf(page, "x1.start");
  assert.ok(Math.hypot(x - 900, y - 450) < 30, `${x}, ${y}`);
  await page.mouse.click(x - 150, y, { count: 2 });
  const vertices = Number(size.match(/\d+/)[0]);
  await sees(page, "#size", `Vertices: ${vertices + 1}.`);
  assert.equal((await savedBoard(page)).vertices.length, vertices + 1);
});

test("the formula's table keeps new columns, new rows and the remove buttons in view", async (t) => {
  const page = await playground(t, "--timeout", "0.05");
  const isOnTop = (button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === button;
  };
  const areInView = async (...ids) => {
    for (const id of ids) assert.ok(await page.$eval(`#${id}`, isOnTop), id);
  };
  await sees(page, "#truth", "true");
  await paste(page, "exists x y z w u (x)");
  await sees(page, "#formula-shown", "∃u");
  for (let added = 0; added < 3; added += 1) await page.click("#add-variable");
  assert.doesNotMatch(await textOf(page, "#formula-shown"), /v/);
  await areInView("cell-1-1", "cell-1-8", "remove-variable-8", "remove-clause-1");
  await paste(page, formula(14, 14));
  await sees(page, "#formula-shown", "∀x14");
  await page.click("#add-variable");
  await page.click("#add-clause");
  await areInView("cell-15-15", "remove-variable-15", "remove-clause-15");
  await screenshot(page, "table");
});

test("dragging leaves no bend behind, and removing the start asks for another", async (t) => {
  const page = await editing(t, reduced("directed-geography", "∃x (x)"));
  const bent = async () =>
    (await savedBoard(page)).bends?.filter(({ edge }) => edge.includes("x.T")).length;
  assert.equal(await bent(), 1);
  await drag(page, await pixelOf(page, "x.T"), 20, -40);
  assert.equal(await bent(), 0);
  await clickVertex(page, "start", { button: "right" });
  await sees(page, "#winner", "choose the start");
  assert.equal((await savedBoard(page)).start, undefined);
});

test("parallel moves have a badge each, and a server that is gone leaves nothing waiting", async (t) => {
  const edges = [
    ["a", "b"],
    ["a", "b"],
    ["b", "c"],
  ];
  const page = await playground(
    t,
    file("twins.json", { game: "directed-edge-geography", start: "a", edges }),
  );
  await sees(page, "#turn", /Your move/);
  const rings = await onStage(page, ({ stage }) => stage.overlay.rings.map(({ spot }) => spot));
  assert.deepEqual(rings, [{ edge: 0 }, { edge: 1 }]);
  page.server.kill();
  await until(() => page.server.signalCode);
  for (const [view, id] of [
    ["e", "#winner"],
    ["s", "#steps-result"],
    ["p", "#turn"],
    ["f", "#truth"],
  ]) {
    await press(page, view);
    await sees(page, id, "No answer.");
    await sees(page, "#error", "The server does not answer");
  }
  page.faults = page.faults.filter((fault) => !fault.includes("ERR_CONNECTION_REFUSED"));
});

test("a saved picture marks the one of two parallel arcs that was taken", async (t) => {
  const edges = ["ab", "ab", "bc"].map((arc) => [...arc]);
  const board = file("twins.json", { game: "directed-edge-geography", start: "a", edges });
  const marked = [];
  for (const move of ["#move-1", "#move-2"]) {
    const page = await playground(t, board);
    await sees(page, "#turn", /Your move/);
    await page.click(move);
    await sees(page, "#turn", /Game over/);
    marked.push((await saved(page, "svg")).text.match(/class="band" d="([^"]*)"/)[1]);
  }
  assert.notEqual(marked[0], marked[1]);
});
