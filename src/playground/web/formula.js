// The view that builds a formula, and sets its truth beside the winner of each of its boards.

import { ask, beginTask, search, whyUnknown } from "./api.js";
import { addVariable, showTable, toText } from "./builder.js";
import { attempt, control, element, isVerdict, make, messageOf } from "./dom.js";
import { onClick, say, sayPending, showError } from "./dom.js";
import { remember, travel } from "./history.js";
import { fit, show } from "./stage.js";
import { choose, formulaSubject, sceneOf } from "./subjects.js";

/** The boards that are solved at once. The server shares its memory out for this. */
const SOLVED_AT_ONCE = 3;
/** Above so many variables and literals, a slow reduction is run only if it is picked. */
const MAX_UNASKED = 6;

/** @type {Start["reductions"]} */
let reductions = [];

/** The user's work in this view. @type {{ table: Formula, chosen: string, past?: string[], future?: string[] }} */
export const builder = {
  table: {
    variables: [..."xyz"].map((name) => ({ name, exists: name !== "y" })),
    // prettier-ignore
    clauses: [[1, 2, -3], [-1, 3], [-2, 3]],
  },
  chosen: "",
};

/** Makes a change that can be undone. @param {() => unknown} change */
function record(change) {
  remember(builder, JSON.stringify(builder.table));
  change();
}

/** @param {Formula} opened */
export const setFormula = (opened) => record(() => (builder.table = opened));

/** @param {() => unknown} change */
function edit(change) {
  record(change);
  return refresh();
}

/** @param {"past" | "future"} direction */
function move(direction) {
  const text = travel(builder, JSON.stringify(builder.table), direction);
  if (text === undefined) return;
  builder.table = JSON.parse(text);
  return refresh();
}

/** Builds the chosen reduction's board, unless it is there. @param {AbortSignal} [signal] */
export async function buildBoard(signal) {
  if (formulaSubject.board) return;
  const { table, chosen } = builder;
  Object.assign(formulaSubject, { caveat: null, formula: null });
  try {
    const built = await ask("reduce", { formula: toText(table), reduction: chosen }, signal);
    Object.assign(formulaSubject, built, { stem: chosen.replace(/\W+/g, "-") });
  } finally {
    if (!signal?.aborted) choose(formulaSubject);
  }
}

async function refresh() {
  // The rows run each reduction again, and the board must be the one that its row tells of.
  formulaSubject.board = "";
  const signal = beginTask();
  const formula = toText(builder.table);
  say("formula-shown", formula);
  showTable(builder.table, edit);
  control("formula-undo").disabled = !builder.past?.length;
  for (const cell of element("verdicts").querySelectorAll("td")) {
    Object.assign(cell, { className: "", title: "" });
    sayPending(cell.id, "…");
  }
  choose(formulaSubject);
  show(null);
  // A board that cannot be built must not hold up the other rows.
  const board = showBoard(signal).catch((error) => {
    if (!isVerdict(error)) throw error;
    showError(error);
  });
  await Promise.all([board, showWinners(formula, signal)]);
}

/** @param {AbortSignal} signal */
async function showBoard(signal) {
  await buildBoard(signal);
  show(await sceneOf(signal));
  fit();
}

/** @param {string} formula @param {AbortSignal} signal */
async function showWinners(formula, signal) {
  const truth = search("truth", { formula }, signal).then((answer) => {
    say("truth", String(answer?.truth ?? `unknown: ${whyUnknown(answer)}`));
    return answer?.truth ?? null;
  });
  const { variables, clauses } = builder.table;
  const waiting = [builder.chosen];
  for (const { name, slow } of reductions.filter(({ name }) => name !== builder.chosen)) {
    if (!slow || variables.length + clauses.flat().length <= MAX_UNASKED) waiting.push(name);
    else say(`winner-${name}`, "pick it to build it");
  }
  let isCancelled = false;
  const work = async () => {
    for (let name = waiting.shift(); name !== undefined; name = waiting.shift()) {
      const id = `winner-${name}`;
      try {
        const question = { formula, reduction: name };
        const answer = isCancelled ? null : await search("winner", question, signal);
        isCancelled ||= !answer;
        if (answer?.outcome) showWinner(id, answer, await truth);
        else say(id, `unknown: ${whyUnknown(answer)}`);
      } catch (error) {
        if (!isVerdict(error)) throw error;
        say(id, `no board: ${messageOf(error)}`);
        element(id).className = "help";
      }
    }
  };
  await Promise.all([truth, ...Array.from({ length: SOLVED_AT_ONCE }, work)]);
}

/** @param {string} id @param {Answers["winner"]} answer @param {boolean | null} truth */
function showWinner(id, { result, agrees }, truth) {
  if (truth === null) return say(id, result);
  const isRight = agrees[Number(truth)];
  say(id, `${result} ${isRight ? "✓" : "✗"}`);
  Object.assign(element(id), {
    className: isRight ? "" : "disagrees",
    title: isRight ? "As the reduction claims" : "Not as the reduction claims",
  });
}

/** @param {Start["reductions"]} offered */
export function setReductions(offered) {
  reductions = offered;
  if (!offered.some(({ name }) => name === builder.chosen)) builder.chosen = offered[0].name;
  const rows = offered.map(({ name, summary }) => {
    const onchange = () => {
      builder.chosen = name;
      attempt(refresh);
    };
    const checked = name === builder.chosen;
    const radio = make("input", {
      type: "radio",
      name: "reduction",
      value: name,
      checked,
      onchange,
    });
    const heading = make("th", {}, make("label", { title: summary }, radio, ` ${name}`));
    return make("tr", {}, heading, make("td", { id: `winner-${name}` }));
  });
  const truth = make("tr", {}, make("th", {}, "The formula is"), make("td", { id: "truth" }));
  element("verdicts").replaceChildren(truth, ...rows);
}

/** @type {View} */
export const formulaView = {
  clear() {},
  enter: refresh,
  keys: { u: () => move("past"), redo: () => move("future") },
};

/** Adds a row or a column, and scrolls to it. @param {() => unknown} change @param {"left" | "top"} side */
function extend(change, side) {
  const refreshed = edit(change);
  element("grid-frame").scrollBy({ [side]: 1e6 });
  return refreshed;
}

onClick("formula-undo", () => move("past"));
onClick("add-variable", () => extend(() => addVariable(builder.table), "left"));
onClick("add-clause", () => extend(() => builder.table.clauses.push([]), "top"));
onClick("use-text", async () => {
  setFormula(await ask("table", { formula: control("formula-text").value }));
  return refresh();
});
