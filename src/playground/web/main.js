// Switching between the views, the keyboard, and what the page opens on.

import { ask, beginTask, cancelWaits } from "./api.js";
import { attempt, control, element, notify, onChange, onClick, onSingleClick } from "./dom.js";
import { editView } from "./editor.js";
import { offerFormats, read, save } from "./files.js";
import { buildBoard, formulaView, setFormula, setReductions } from "./formula.js";
import { setGames } from "./games.js";
import { claim } from "./keys.js";
import { playView, setDefaultSide } from "./play.js";
import { fit, goToSpots, goToToken, pan, show, stage, zoom } from "./stage.js";
import { stepsView } from "./steps.js";
import {
  choose,
  choosePicked,
  close,
  formulaSubject,
  rename,
  stemOf,
  subject,
} from "./subjects.js";
import { keepFromNowOn, restore } from "./workspace.js";

const ZOOM_STEP = 1.3;
const PAN_STEP = 80;

/** @type {Record<string, View>} */
const views = { formula: formulaView, steps: stepsView, play: playView, edit: editView };
let current = "formula";
/** Settles once the current view has loaded, or has failed to. @type {Promise<unknown>} */
let loading = Promise.resolve();

/** @param {string} name */
function switchTo(name) {
  const entering = enter(name);
  loading = Promise.allSettled([entering]);
  return entering;
}

/** @param {string} name */
async function enter(name) {
  const signal = beginTask();
  current = document.body.dataset.view = name;
  for (const other of Object.keys(views)) {
    element(`view-${other}`).hidden = other !== name;
    element(`tab-${other}`).ariaCurrent = String(other === name);
    views[other].clear();
  }
  element("position").hidden = true;
  show(null);
  stage.gestures = {};
  offerFormats(name === "formula" ? formulaSubject : subject());
  if (name !== "formula" && subject() === formulaSubject) await buildBoard(signal);
  const { lack } = subject();
  if (lack && (name === "play" || name === "steps"))
    throw new Error(`This board cannot be played yet: ${lack} in Edit.`);
  stage.gestures = views[name].gestures ?? {};
  await views[name].enter();
}

/** @param {Opened} opened @param {string} file */
function present({ formula, subjects, note, ...rest }, file) {
  notify(note ?? "");
  if (formula) setFormula(formula);
  const stem = stemOf(file);
  if (rest.origin) rest.origin.extension = file.slice(stem.length + 1).replace(/\.gz$/i, "");
  const isBoard = rest.board !== undefined || rest.draft !== undefined;
  const opened = subjects ?? (isBoard ? [{ title: file, stem, board: "", ...rest }] : []);
  if (opened.length === 0) return switchTo("formula");
  [...opened, opened[0]].forEach(choose);
  return switchTo(opened[0].draft || (current === "edit" && isBoard) ? "edit" : "play");
}

/** Shows the position in which the counterexample's fault shows, and the place on the board. */
async function goToFault() {
  const { fault } = subject();
  if (!fault) return;
  await (current === "steps" ? loading : switchTo("steps"));
  if (subject().fault !== fault) return;
  stepsView.goTo?.(fault.step ?? 0);
  goToSpots(fault.spots);
}

/** @type {View["keys"]} */
const commonKeys = {
  f: () => switchTo("formula"),
  s: () => switchTo("steps"),
  p: () => switchTo("play"),
  e: () => switchTo("edit"),
  j: goToFault,
  t: goToToken,
  "+": () => zoom(ZOOM_STEP),
  "=": () => zoom(ZOOM_STEP),
  "-": () => zoom(1 / ZOOM_STEP),
  0: fit,
  ShiftArrowLeft: () => pan(PAN_STEP, 0),
  ShiftArrowRight: () => pan(-PAN_STEP, 0),
  ShiftArrowUp: () => pan(0, PAN_STEP),
  ShiftArrowDown: () => pan(0, -PAN_STEP),
};

document.onkeydown = (event) => {
  if (event.key === "Escape") return cancelWaits();
  const key = claim(event) ?? "";
  const action = views[current].keys[key] ?? commonKeys[key];
  if (!action) return;
  event.preventDefault();
  attempt(action);
};

Object.keys(views).forEach((name) => onClick(`tab-${name}`, () => switchTo(name)));
onClick("zoom-in", commonKeys["+"]);
onClick("zoom-out", commonKeys["-"]);
onClick("fit", fit);
onClick("to-token", goToToken);
onClick("to-fault", goToFault);
onClick("cancel", cancelWaits);
onClick("notice", () => notify(""));
onClick("rename", rename);
element("close").onclick = onSingleClick(() => {
  if (!close()) return;
  notify("");
  return switchTo(subject() === formulaSubject ? "formula" : subject().lack ? "edit" : current);
});
onClick("open", () => control("file").click());
onClick("save", async () => {
  if (subject() === formulaSubject) await buildBoard();
  await save(views[current].line?.() ?? []);
});
onChange("subject", () => {
  choosePicked();
  notify("");
  return switchTo(current === "formula" && subject() !== formulaSubject ? "play" : current);
});
onChange("file", async () => {
  const file = control("file").files?.[0];
  if (!file) return;
  // Emptied, so that the same file can be opened again once it has changed.
  const opened = await read(file).finally(() => (control("file").value = ""));
  await present(opened, file.name);
});

attempt(async () => {
  const start = await ask("start", {});
  const view = await restore(start.run);
  keepFromNowOn(start.run, () => current);
  setGames(start);
  setReductions(start.reductions);
  setDefaultSide(start.side);
  await (view ? switchTo(view) : present(start.document ?? {}, start.file));
});
