// The boards that are open, and which of them the views show.

import { ask } from "./api.js";
import { toText } from "./builder.js";
import { control, element, make, say } from "./dom.js";

/** The formula builder's board. It is empty until the builder has made one. @type {Subject} */
export const formulaSubject = { title: "The formula's board", stem: "board", board: "" };
export const subjects = [formulaSubject];
let current = formulaSubject;
/** @type {{ board: string, formula: Subject["formula"], scene: Scene } | undefined} */
let laidOut;

export const subject = () => current;

/** Shows a board, and adds it to the list if it is new. @param {Subject} chosen */
export function choose(chosen) {
  if (!subjects.includes(chosen)) subjects.push(chosen);
  current = chosen;
  element("subject").replaceChildren(...subjects.map(({ title }) => make("option", {}, title)));
  list().selectedIndex = subjects.indexOf(chosen);
  control("rename").disabled = control("close").disabled = chosen === formulaSubject;
  const isCounterexample = Boolean(chosen.counterexample);
  element("annotation").hidden = !isCounterexample && !chosen.caveat;
  element("annotation-fault").hidden = !chosen.fault;
  say("annotation-title", isCounterexample ? chosen.title : "");
  say("annotation-message", chosen.message ?? "");
  say("fault-sentence", chosen.fault?.sentence ?? "");
  say("annotation-caveat", chosen.caveat ?? "");
}

const list = () => /** @type {HTMLSelectElement} */ (element("subject"));

/** Shows the board that the user has picked from the list. */
export function choosePicked() {
  choose(subjects[list().selectedIndex]);
}

/** @param {Subject} edited */
export const isUnsaved = ({ draft, saved, past }) => Boolean(past) && draft !== saved;

/** Asks for the present board's new name, which its file gets too. */
export function rename() {
  const title = prompt("The board's name", current.title)?.trim();
  if (!title) return;
  choose(Object.assign(current, { title, stem: stemOf(title) }));
}

/** A file's name without its extension. @param {string} name */
export const stemOf = (name) => name.replace(/(.)\.[a-z]\w*(\.gz)?$/i, "$1");

/** Takes the present board off the list, and says whether the user has agreed to that. */
export function close() {
  if (isUnsaved(current) && !confirm(`Close “${current.title}” without saving it?`)) return false;
  const index = subjects.indexOf(current);
  subjects.splice(index, 1);
  choose(subjects[index] ?? subjects[index - 1]);
  return true;
}

/** What the server needs to know of the present board, for any question about it. */
export function about() {
  const { board, formula } = current;
  return { board, formula: formula ? toText(formula) : undefined };
}

/** The present board, laid out. @param {AbortSignal} signal */
export async function sceneOf(signal) {
  const { board, formula } = current;
  if (laidOut?.board !== board || laidOut.formula !== formula)
    laidOut = { board, formula, scene: await ask("scene", about(), signal) };
  return laidOut.scene;
}
