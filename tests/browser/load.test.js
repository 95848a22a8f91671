import assert from "node:assert/strict";
import { test } from "node:test";
import { file, pixelOf, playground, press, reductio, screenshot, sees } from "./harness.js";

/** Far beyond the solver. */
function hardBoard() {
  const edges = [...Array(151).keys()].flatMap((from) =>
    [2, 3, 5, 7].map((factor) => [from, (from * factor + 1) % 151]),
  );
  const cells = [...Array(151).keys()].map((vertex) => [
    vertex,
    [2 * (vertex % 13), 2 * Math.floor(vertex / 13)],
  ]);
  const positions = Object.fromEntries(cells);
  return file("hard.json", { game: "directed-edge-geography", start: 1, edges, positions });
}

function largeBoard() {
  const prefix = [...Array(12).keys()].map((index) => `${"ea"[index % 2]} ${index + 1} 0\n`);
  const clauses = [...Array(16).keys()].map(
    (index) => `${(index % 4) + 1} -${(index % 3) + 5} ${12 - (index % 5)} 0\n`,
  );
  const formula = file("large.qdimacs", `p cnf 12 16\n${prefix.join("")}${clauses.join("")}`);
  return reductio(["reduce", "slime-trail", formula]);
}

test("a long search leaves the page alive, and can be cancelled", async (t) => {
  const page = await playground(t, hardBoard(), "--second", "--timeout", "600");
  await sees(page, "#busy", "Solving… Cancel");
  const before = await pixelOf(page, "1");
  await press(page, "Shift+ArrowLeft");
  assert.notDeepEqual(await pixelOf(page, "1"), before);
  await screenshot(page, "solving");
  await page.click("#cancel");
  await sees(page, "#turn", /no move: cancelled/);
  await sees(page, "#busy", /^$/);
  await page.click("#move-1");
  await sees(page, "#turn", /Your move/);
});

test("a search that runs out of time is unknown", async (t) => {
  const page = await playground(t, hardBoard(), "--timeout", "0.2");
  await sees(page, "#turn", /Your move/);
  await page.click("#tab-edit");
  await sees(page, "#winner", "unknown: the time limit was hit");
});

// The pace is reported, not asserted, as it depends on the machine.
test("panning and zooming work on 5,000 vertices", async (t) => {
  const board = largeBoard();
  const { vertices, start } = JSON.parse(board);
  assert.ok(vertices.length >= 5000, `${vertices.length} vertices`);
  const page = await playground(t, file("large.json", board));
  await sees(page, "#turn", /Your move/);
  await page.click("#fit");
  await screenshot(page, "large");
  const before = await pixelOf(page, start);
  const repaint = await page.evaluate(async () => {
    const { fit } = await import(`${location.href}stage.js`);
    const started = performance.now();
    for (let frame = 0; frame < 10; frame += 1) {
      fit();
      await new Promise(requestAnimationFrame);
    }
    return (performance.now() - started) / 10;
  });
  const frames = await page.evaluate(async () => {
    const { pan, zoom } = await import(`${location.href}stage.js`);
    const times = [];
    for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < 120; frame += 1) {
      // Gently, so that most of the board stays in view.
      pan(1, 0.5);
      zoom(frame < 60 ? 1.01 : 1 / 1.01);
      const now = await new Promise(requestAnimationFrame);
      times.push(now - last);
      last = now;
    }
    return times.sort((one, other) => one - other);
  });
  assert.notDeepEqual(await pixelOf(page, start), before);
  const [median, slow] = [frames[60], frames[114]].map(Math.round);
  t.diagnostic(
    `${vertices.length} vertices: median frame ${median} ms, 95th percentile ${slow} ms`,
  );
  t.diagnostic(`a repaint of the whole board took ${Math.round(repaint)} ms`);
});
