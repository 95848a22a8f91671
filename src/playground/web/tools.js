// The editor's controls. Which of them a board gets follows from the fields of its game.

import { attempt, control, element, make, onSingleClick, refill } from "./dom.js";
import { games } from "./games.js";

/** @import { Draft } from "./draft.js" */

/** Each tool's name, the field that it changes, and what a click does. */
const TOOLS = [
  ["vertex", "", "adds or selects a vertex"],
  ["edge", "edges", "on two vertices toggles an edge"],
  ["member", "sets", "toggles a member of the chosen set"],
  ["start", "start", "chooses the start"],
  ["remove", "", "removes a vertex"],
  ["blue", "goals", "toggles a blue goal"],
  ["red", "goals", "toggles a red goal"],
  ["blue", "guards", "toggles a blue guard"],
  ["red", "guards", "toggles a red guard"],
  ["blue", "colours", "toggles blue"],
  ["red", "colours", "toggles red"],
  ["blue", "tokens", "places the first player's token"],
  ["red", "tokens", "places the second player's token"],
  ["stone", "stones", "toggles a stone"],
  ["weight", "weights", "on an arc switches its weight"],
  ["turn", "weights", "on an arc turns it round"],
  ["target", "target", "chooses the target"],
];

/** The tool in use, and the set that it adds to. One past the last set is a new one. */
export const chosen = { tool: "vertex", set: 0 };

/** @param {number} number From 1, as the list shows them. */
export const chooseTool = (number) =>
  element("tools").querySelectorAll("input")[number - 1]?.click();

/** @param {string[]} fields @param {string[]} kinds Those of a gadget's pieces. @param {() => unknown} changed */
export function showTools(fields, kinds, changed) {
  const offered = [
    ...TOOLS.filter(([, field]) => !field || fields.includes(field)),
    ...kinds.map((kind) => [`piece-${kind}`, "", `toggles the piece ${kind}`]),
  ];
  if (!offered.some(([name]) => name === chosen.tool)) chosen.tool = "vertex";
  const rows = offered.map(([value, , effect], index) => {
    const onchange = () => {
      chosen.tool = value;
      attempt(changed);
    };
    const properties = { id: `tool-${value}`, type: "radio", name: "tool", value, onchange };
    const radio = make("input", { ...properties, checked: value === chosen.tool });
    return make("label", {}, radio, ` ${effect} `, make("kbd", {}, `${index + 1}`));
  });
  refill("tools", [make("legend", {}, "A click"), ...rows]);
}

/** @param {Draft} draft @param {Game | undefined} game @param {Subject} subject */
export function showOptions({ file }, game, { gadget, origin }) {
  // A graph file says whether its edges are arcs.
  const fitting = games.filter(
    ({ directed }) => game || directed === (origin?.directed ?? directed),
  );
  const prompt = game ? [] : [make("option", { value: "" }, gadget ? "its own" : "Choose…")];
  refill("game", [...prompt, ...fitting.map(({ name }) => make("option", { value: name }, name))]);
  Object.assign(control("game"), { value: game?.name ?? "", disabled: gadget !== undefined });
  element("game-summary").textContent = game?.summary ?? "";
  for (const field of ["misere", "first"])
    element(`has-${field}`).hidden = gadget !== undefined || !game?.fields.includes(field);
  control("misere").checked = Boolean(file.misere);
  control("first").checked = file.first === game?.players[1].toLowerCase();
  element("second-role").textContent = game?.players[1] ?? "";
}

/**
 * @param {string[][] | undefined} sets
 * @param {() => unknown} changed @param {(index: number) => unknown} remove
 */
export function showSets(sets, changed, remove) {
  element("sets").hidden = !sets;
  if (!sets) return;
  chosen.set = Math.min(chosen.set, sets.length);
  const rows = [...sets, undefined].map((set, index) => {
    const onclick = () => {
      Object.assign(chosen, { tool: "member", set: index });
      attempt(changed);
    };
    const properties = { id: `set-${set ? index + 1 : "new"}`, onclick };
    const text = set ? `S${index + 1} = {${set.join(", ")}}` : "New set";
    const button = make("button", { ...properties, ariaCurrent: `${index === chosen.set}` }, text);
    const remover = {
      id: `remove-set-${index + 1}`,
      className: "remove",
      ariaLabel: `Remove set ${index + 1}`,
      onclick: onSingleClick(() => remove(index)),
    };
    return make("span", {}, button, ...(set ? [make("button", remover, "×")] : []));
  });
  refill("sets", rows);
}
