// The view that steps through perfect play, or through a counterexample's line.

import { ask, beginTask, search } from "./api.js";
import { attempt, element, onClick, say, sayPending } from "./dom.js";
import { resultOf, unknownOf } from "./games.js";
import { showPosition } from "./position.js";
import { fit, showForPlay } from "./stage.js";
import { Stepper } from "./stepper.js";
import { about, sceneOf, subject } from "./subjects.js";

/** @type {{ scene: Scene, line: number[], isRedrawn: boolean } | undefined} */
let shown;
const stepper = new Stepper("step-", draw, (step) => {
  subject().place = { board: subject().board, step };
});

function clear() {
  shown = undefined;
  say("steps-result", "");
  say("steps-claim", "");
  element("steps-retry").hidden = true;
  stepper.load([], stepper.players, 0);
}

/** The step at which the user left this board. */
function place() {
  const { board, place } = subject();
  return place?.board === board ? place.step : 0;
}

async function enter() {
  const signal = beginTask();
  const { line = [], prescribed = 0 } = subject();
  const question = { ...about(), line };
  clear();
  sayPending("steps-result", "Solving…");
  const scene = await sceneOf(signal);
  showForPlay(scene);
  const position = await ask("position", question, signal);
  shown = { scene, line, isRedrawn: Boolean(position.scene) };
  stepper.load(position.steps, scene.players, place());
  const answer = await search("line", question, signal);
  if (!answer?.outcome) {
    element("steps-retry").hidden = false;
    return say("steps-result", `${unknownOf(scene, answer)}.`);
  }
  shown.line = answer.line;
  stepper.load(answer.steps, scene.players, place());
  const moves = prescribed === 1 ? "move that leads" : `${prescribed} moves that lead`;
  const lead = prescribed > 0 ? ` after the ${moves} to the fault` : "";
  say("steps-result", `${resultOf(scene, answer.outcome)}${lead}.`);
  await showClaim(scene, answer.outcome, signal);
}

/** Says whether the board of a formula has the result that its reduction claims.
 * @param {Scene} scene @param {Player | "tie"} outcome @param {AbortSignal} signal */
async function showClaim(scene, outcome, signal) {
  const { claimed } = subject();
  const truth = claimed && (await search("truth", { formula: about().formula }, signal))?.truth;
  if (!claimed || typeof truth !== "boolean") return;
  const allowed = claimed[Number(truth)];
  const results = allowed.map((result) => resultOf(scene, result).replace(/^The /, "the "));
  const isRight = allowed.includes(outcome);
  const claim = `the formula is ${truth}, so the reduction claims that ${results.join(" or ")}`;
  say("steps-claim", isRight ? `✓ That is right: ${claim}.` : `✗ That is wrong: ${claim}.`);
  element("steps-claim").className = isRight ? "help" : "verdict disagrees";
}

/** @param {Step[]} played */
function draw(played) {
  if (!shown) return;
  const [{ scene, line, isRedrawn }, step] = [shown, stepper.current];
  showPosition(scene, played);
  if (!isRedrawn) return;
  attempt(async () => {
    const position = await ask("position", { ...about(), line: line.slice(0, step) });
    if (shown?.scene !== scene || stepper.current !== step) return;
    showPosition(position.scene ?? scene, played);
    fit();
  });
}

/** @type {View} */
export const stepsView = {
  clear,
  enter,
  goTo: (step) => stepper.goTo(step),
  line: () => shown?.line ?? [],
  keys: stepper.keys,
};

onClick("steps-retry", enter);
