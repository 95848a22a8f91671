// Every kind of game is played and edited.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { clickVertex, count, file, onStage, open, pick, pixelOf, playOut } from "./harness.js";
import { playground, press, project, reductio, saved, savedBoard, screenshot } from "./harness.js";
import { sees, textOf, until } from "./harness.js";
import { fork, report } from "./samples.js";

const marks = (page) => onStage(page, ({ stage }) => stage.overlay.marks ?? stage.scene.marks);

async function clickEdge(page, from, to) {
  const [one, other] = [await pixelOf(page, from), await pixelOf(page, to)];
  await page.mouse.click((one[0] + other[0]) / 2, (one[1] + other[1]) / 2);
}

test("each shipped game for two is set up in the editor, and played by a click", async (t) => {
  // prettier-ignore
  const path = [["a", "b"], ["b", "c"], ["c", "d"], ["d", "e"]];
  const page = await playground(t, file("path.txt", path.map((edge) => edge.join(" ")).join("\n")));
  await sees(page, "#winner", "choose a game");
  const games = await page.$$eval("#game option", (all) => all.slice(1).map(({ value }) => value));
  assert.ok(games.length >= 15);
  for (const game of games.filter((name) => !["ncl", "sliding-tokens"].includes(name))) {
    await pick(page, "#game", game);
    await sees(page, "#winner", /wins|tie|Not playable/);
    const board = await page.$eval("#tools", (tools) => tools.textContent);
    const needs = [["start", "a", /chooses the start/]];
    if (/token/.test(board)) needs.push(["blue", "a", /./], ["red", "e", /./]);
    if (/goal/.test(board) && game === "slime-trail") needs.push(["red", "e", /./]);
    for (const [tool, vertex] of needs.filter((need) => need[2].test(board))) {
      await page.click(`#tool-${tool}`);
      await clickVertex(page, vertex);
      await sees(page, "#winner", /wins|tie|Not playable/);
    }
    await sees(page, "#winner", /wins|tie/);
    await press(page, "p");
    await sees(page, "#turn", /Your move/);
    if (game === "arc-kayles") {
      await clickEdge(page, "a", "b");
      await sees(page, "#position", /plays a-b\b/);
    } else {
      await clickVertex(page, "b");
      await sees(page, "#position", /(moves to|takes|colours|claims) b\b/);
    }
    assert.ok((await marks(page)).length > 0, game);
    await press(page, "e");
    await sees(page, "#winner", /wins|tie/);
  }
});

test("puzzles are set up, solved and stepped through, and a loop shows as one", async (t) => {
  const page = await playground(t, file("arcs.dot", "digraph { a -> b -> c -> a -> d -> c }"));
  await sees(page, "#winner", "choose a game");
  await pick(page, "#game", "ncl");
  await sees(page, "#winner", "choose the target");
  await page.click("#tool-target");
  await clickEdge(page, "a", "b");
  await sees(page, "#winner", "The puzzle is solvable.");
  await press(page, "s");
  await sees(page, "#steps-result", "The puzzle is solvable.");
  await sees(page, "#step-progress", /^Move 0 of 2(?!.*player)/);
  await press(page, "p");
  await sees(page, "#turn", "Your move.");
  assert.equal(await textOf(page, "#has-side"), "");
  await clickEdge(page, "b", "c");
  await sees(page, "#moves", "a-b");
  await screenshot(page, "ncl");
  await clickEdge(page, "a", "b");
  await sees(page, "#turn", "Solved.");
  assert.doesNotMatch(await textOf(page, "#position"), /player/);

  await press(page, "e");
  await sees(page, "#winner", "solvable");
  await page.click("#tool-turn");
  await clickEdge(page, "a", "b");
  await sees(page, "#winner", /^Not playable: (?!.*column).*`b`/);
  await press(page, "u");
  await page.click("#tool-weight");
  await sees(page, "#winner", "is solvable");
  await clickEdge(page, "d", "c");
  await sees(page, "#winner", "The puzzle is unsolvable.");
  const { weights, target } = await savedBoard(page);
  assert.deepEqual([weights, target], [[2, 2, 2, 2, 1], 0]);
  await press(page, "p");
  for (const sentence of [/starts|^[^.]*\.$/, /d-c|c-d/]) {
    await sees(page, "#turn", "Your move.");
    await sees(page, "#sentence", sentence);
    await press(page, "1");
  }
  await sees(page, "#position", "That is a loop: the position is as it was at the start.");

  await press(page, "e");
  await sees(page, "#winner", "unsolvable");
  await pick(page, "#game", "sliding-tokens");
  await sees(page, "#winner", "choose the target");
  for (const [tool, vertex, verdict] of [
    ["target", "a", "is unsolvable"],
    ["stone", "b", "is solvable"],
    ["stone", "c", /^Not playable: (?!.*column).*neighbours/],
    ["remove", "c", "is solvable"],
    ["stone", "d", "is unsolvable"],
  ]) {
    await page.click(`#tool-${tool}`);
    await clickVertex(page, vertex);
    await sees(page, "#winner", verdict);
  }
  const edited = await marks(page);
  await clickVertex(page, "d");
  await sees(page, "#winner", "is solvable");
  await press(page, "p");
  await sees(page, "#turn", "Your move.");
  assert.deepEqual(
    new Set((await marks(page)).map(({ mark }) => mark)),
    new Set(edited.map(({ mark }) => mark)),
  );
  await screenshot(page, "sliding");
  await clickVertex(page, "a");
  await sees(page, "#turn", "Solved.");

  const moves = [
    { name: "on", by: "first", forbids: ["lit"], adds: ["lit"], again: true },
    { name: "off", by: "first", needs: ["lit"], removes: ["lit"], again: true },
  ];
  await open(page, file("loop.json", { game: "rules", facts: [], moves, endless: "tie" }));
  await sees(page, "#moves", "on");
  await pick(page, "#side", "second");
  await sees(page, "#turn", "goes round in a loop");
  await press(page, "s");
  await sees(page, "#steps-result", "tie");
  await press(page, "End");
  await sees(page, "#step-progress", "Move 2 of 2 · in a loop");
});

test("a circuit is opened and played", async (t) => {
  const gate = (name, kind, inputs, outputs) => ({ name, kind, inputs, outputs });
  const gates = [
    gate("x", "variable", [], ["p"]),
    gate("y", "variable", [], ["q"]),
    gate("or", "or", ["p", "q"], ["r"]),
    gate("g", "goal", ["r"], []),
  ];
  const page = await playground(t, file("circuit.json", { game: "circuit", gates }));
  await sees(page, "#turn", /Your move/);
  await clickVertex(page, "x");
  await sees(page, "#log", /x/);
  await screenshot(page, "circuit");
  await playOut(page);
  await sees(page, "#turn", "You win");
  await press(page, "e");
  await sees(page, "#fixed", "gates or rules of its own");
  assert.deepEqual((await savedBoard(page)).gates, gates);
});

test("a piece on cells is moved by two clicks, and what it captures is marked", async (t) => {
  const cells = ["0,0", "1,0", "2,0", "2,1", "2,2"];
  const jump = (from, over) => ({
    name: `${from}x${over}`,
    by: "first",
    needs: [`B ${from}`, `W ${over}`],
    forbids: ["B 2,0"],
    removes: [`B ${from}`, `W ${over}`],
    adds: ["B 2,0"],
    path: [from, "2,0"],
  });
  const stones = cells.flatMap((vertex) => [
    { show: "black", when: `B ${vertex}`, vertex },
    { show: "white", when: `W ${vertex}`, vertex },
  ]);
  const facts = ["B 0,0", "W 1,0", "W 2,1", "B 2,2"];
  const board = {
    game: "rules",
    lattice: "square",
    cells: ["...", ".#.", "##."],
    facts,
    moves: [jump("0,0", "1,0"), jump("2,2", "2,1")],
    marks: [
      ...stones.filter(({ when }) => [...facts, "B 2,0"].includes(when)),
      { show: "text", label: "3", vertex: "0,1" },
    ],
  };
  const page = await playground(t, file("jumps.json", board));
  await sees(page, "#turn", /Your move/);
  await clickVertex(page, "2,0");
  await sees(page, "#turn", "click the other end");
  await clickVertex(page, "2,2");
  await sees(page, "#sentence", /2,2x2,1.*captures/);
  await screenshot(page, "jump");
  const shadeOf = ({ stage, camera }, name) => {
    const at = camera.toStage(stage.scene.vertices.find((vertex) => vertex.name === name).at);
    return document
      .getElementById("canvas")
      .getContext("2d")
      .getImageData(...at, 1, 1).data[2];
  };
  await until(async () => (await onStage(page, shadeOf, "2,0")) < 80);
  assert.equal(await onStage(page, shadeOf, "1,0"), 255);
});

test("a line says only what is so, and skips to the next real choice", async (t) => {
  const page = await playground(t, report);
  await sees(page, "#turn", /Your move/);
  await pick(page, "#subject", "property deviation");
  await sees(page, "#turn", /By the legend, the move \S+ should win here, but it does not/);
  const stray = (await textOf(page, "#turn")).match(/the move (\S+)/)[1];
  await sees(page, "#moves", stray);

  await open(page, file("own.json", { game: "maker-breaker", first: "breaker", sets: [["a"]] }));
  await sees(page, "#moves", /^1 a$/);
  await press(page, "1");
  await sees(page, "#sentence", /^(?!.*completes).*Breaker wins/);

  const cells = ["#####R", "S.....", "#####B"];
  await open(page, file("corridor.json", { game: "slime-trail", lattice: "square", cells }));
  await sees(page, "#sentence", "starts on 0,1");
  await press(page, "s");
  await sees(page, "#steps-result", /wins/);
  await page.click("#step-choice");
  await sees(page, "#step-progress", "Move 5 of 6");
});

test("sets, colours, misère and the side that starts are edited", async (t) => {
  const page = await playground(
    t,
    file("sets.json", { game: "maker-breaker", sets: [["a", "b"]], vertices: [..."abc"] }),
  );
  await sees(page, "#turn", /Your move/);
  await press(page, "e");
  await sees(page, "#winner", "Breaker wins");
  await page.click("#set-new");
  await clickVertex(page, "a");
  await sees(page, "#winner", "Maker wins");
  await clickVertex(page, "c");
  await sees(page, "#set-2", "{a, c}");
  await screenshot(page, "edit-sets");
  await page.click("#first");
  await sees(page, "#winner", "Breaker wins");
  const { sets, first, positions } = await savedBoard(page);
  assert.deepEqual(
    [sets, first, positions],
    [
      [
        ["a", "b"],
        ["a", "c"],
      ],
      "breaker",
      undefined,
    ],
  );

  await open(page, file("pair.json", { game: "snort", edges: [["a", "b"]] }));
  await sees(page, "#winner", "Blue wins");
  await page.click("#tool-red");
  await clickVertex(page, "a");
  await sees(page, "#winner", "Red wins");
  await page.click("#misere");
  await sees(page, "#winner", "Blue wins");
  assert.deepEqual((await savedBoard(page)).colours, { blue: [], red: ["a"] });
});

test("on a lattice, a new vertex takes a cell and is joined to its neighbours", async (t) => {
  const positions = { a: [0, 0], b: [1, 0] };
  const page = await playground(
    t,
    file("hex.json", { game: "col", lattice: "hex", vertices: ["a", "b"], positions }),
  );
  await sees(page, "#turn", /Your move/);
  await press(page, "e");
  await sees(page, "#winner", /wins/);
  const [[left, y], [right]] = [await pixelOf(page, "a"), await pixelOf(page, "b")];
  await page.mouse.click((left + right) / 2 + 5, y + 0.8 * (right - left));
  await sees(page, "#size", "Vertices: 3. Edges: 3.");
  assert.deepEqual((await savedBoard(page)).positions.v1, [1, 1]);
});

test("a rules board with no graph is played from its moves, and shows its facts", async (t) => {
  const take = (name) => ({ name: `take ${name}`, needs: [name], removes: [name] });
  const page = await playground(
    t,
    file("two.json", { game: "rules", facts: ["a", "b"], moves: ["a", "b"].map(take) }),
  );
  await sees(page, "#moves", "1 take a2 take b");
  assert.equal((await marks(page)).length, 2);
  await playOut(page);
  await sees(page, "#turn", "You lose");
  assert.deepEqual(await marks(page), []);
  await press(page, "e");
  await sees(page, "#fixed", "rules of its own");
});

test("an external game is played from its moves, on the graph of each position", async (t) => {
  const rules = file(
    "heap.py",
    `import json, sys
for line in sys.stdin:
    size, mover = json.loads(line)["position"]
    moves = [{"name": f"take {k}", "position": [size - k, 1 - mover]} for k in (1, 2) if k <= size]
    graph = {"graph": {"vertices": list(range(size)), "edges": []}} if size else {}
    print(json.dumps({"mover": ["first", "second"][mover], "moves": moves, **graph}), flush=True)
`,
  );
  const board = file("heap.json", { game: "external", position: [4, 0] });
  const page = await playground(t, board, "--game-exec", `python3 ${rules}`);
  const size = () => onStage(page, ({ stage }) => stage.scene.vertices.length);
  await sees(page, "#moves", "take 2");
  assert.equal(await size(), 4);
  await press(page, "2");
  await sees(page, "#turn", "You lose");
  await sees(page, "#no-picture", "no picture");
  await press(page, "s");
  await sees(page, "#steps-result", "The first player wins");
  await press(page, "ArrowRight");
  await until(async () => (await size()) === 3);
});

test("each property's fault is marked, and the camera goes to it", async (t) => {
  const page = await playground(t, report);
  await sees(page, "#turn", /Your move/);
  for (const name of ["assumptions", "deviation", "strategy", "winner"]) {
    await pick(page, "#subject", `property ${name}`);
    await sees(page, "#annotation", `property ${name}`);
    await sees(page, "#fault-sentence", /The fault/);
    assert.doesNotMatch(await textOf(page, "#annotation"), /(first|second) player/);
    await press(page, "j");
    await sees(page, "#steps-result", /wins/);
    const isInView = ({ stage, camera }) =>
      stage.overlay.fault.some(
        ({ vertex }) =>
          vertex !== undefined &&
          camera
            .toStage(stage.scene.vertices[vertex].at)
            .every((pixel, axis) => pixel > 0 && pixel < camera.size[axis]),
      );
    await until(
      () => onStage(page, isInView),
      () => `the fault of ${name} is not in view`,
    );
    await screenshot(page, `fault-${name}`);
  }
});

test("a counterexample keeps its line and caption, however it is saved", async (t) => {
  const page = await playground(t, fork);
  const corpus = project("tests/released/format-1/corpus");
  await sees(page, "#turn", /Your move/);
  await open(page, `${corpus}/${fs.readdirSync(corpus).find((name) => name.includes("strategy"))}`);
  await sees(page, "#annotation", /property strategy.*without its figures/);
  await sees(page, "#assignment", /x1 = (true|false)/);
  const { name, text } = await saved(page, "json");
  assert.equal(name, "slime-trail-as-described-strategy.json");
  const board = file(name, text);
  const picture = reductio(["draw", board, "-o", "-", "--to", "svg"]);
  assert.match(picture, /property strategy.*data-move="9"|data-move="9".*property strategy/s);
  reductio(["solve", board]);
  for (const view of ["p", "e"]) {
    await press(page, view);
    assert.equal((await saved(page, "svg")).text, picture);
  }
  await open(page, board);
  await until(async () => (await count(page, "#subject option")) === 4);
  await sees(page, "#annotation", /property strategy/);
});
