// The view that edits a board, and shows its winner, or a gadget's verdict, after each change.

import { ask, beginTask, search } from "./api.js";
import { control, element, isVerdict, messageOf, onChange, onClick } from "./dom.js";
import { notify, say, sayPending } from "./dom.js";
import { Draft } from "./draft.js";
import { beginBoard, beginEditing, change, draft, fields, game } from "./editing.js";
import { isDirected, pin, retrace } from "./editing.js";
import { offerFormats } from "./files.js";
import { judge, showGadget } from "./gadget.js";
import { gameNamed, games, lattices, resultOf, unknownOf } from "./games.js";
import { relink } from "./links.js";
import { beside, distance, pointOf, toFile, toScene } from "./plane.js";
import { camera, fit, reveal, show, stage } from "./stage.js";
import { sceneOf, subject } from "./subjects.js";
import { chooseTool, chosen, showOptions, showSets, showTools } from "./tools.js";

const NUDGE = 0.25;

/** @type {string | undefined} */
let selected;
/** The first end of the edge that is being toggled. @type {string | undefined} */
let anchor;

async function enter() {
  beginEditing();
  selected = anchor = undefined;
  element("editable").hidden = !draft;
  element("fixed").hidden = Boolean(draft);
  if (draft) return refresh(true);
  show(await sceneOf(beginTask()));
  fit();
}

/** Whether the layout is worked out afresh after each change, as a table of sets and levels are. */
const isArranged = () =>
  draft?.positions.size === 0 && (fields().includes("sets") || Boolean(stage.scene?.guides.length));

/** @param {(draft: Draft) => unknown} action @param {boolean} [isPinned] */
function edit(action, isPinned = !isArranged()) {
  change((changed) => {
    if (isPinned && stage.scene) pin(changed, stage.scene);
    action(changed);
  });
  return refresh();
}

async function refresh(isNew = false) {
  if (!draft) return;
  const [signal, present, { file, positions }] = [beginTask(), subject(), draft];
  showControls();
  element("winner").classList.remove("invalid");
  sayPending("winner", "Solving…");
  const scale = isNew || positions.size === 0 ? undefined : stage.scene?.scale;
  const board = draft.toBoard(game());
  const scene = await ask("sketch", { board, scale }, signal);
  scene.start = fields().includes("start") && !file.ports ? indexOf(file.start) : null;
  scene.marks = draft.marks(fields().filter((field) => !file.ports || field !== "target"));
  scene.puzzle = Boolean(game()?.puzzle);
  if (fields().includes("weights"))
    scene.edges.forEach((edge, index) => (edge.weight = file.weights?.[index] ?? 0));
  scene.swapped = control("first").checked && fields().includes("first");
  if (scene.swapped) scene.players.reverse();
  for (const vertex of file.ports ? scene.vertices : []) {
    if (file.ports?.includes(vertex.name)) vertex.kind = "port";
    // The name of a cell or a guard says nothing that the picture does not.
    else if (file.lattice || /:(blue|red)$/.test(vertex.name)) vertex.label = null;
  }
  show(scene);
  if (scale === undefined) fit();
  select(selected);
  const [kind, { length }] = fields().includes("sets")
    ? ["Sets", scene.sets]
    : [scene.directed ? "Arcs" : "Edges", scene.edges];
  say("size", `Vertices: ${scene.vertices.length}. ${kind}: ${length}.`);
  try {
    if (present.gadget)
      return say("winner", await judge({ ...present, draft: `${draft}` }, signal));
    if (present.lack) throw new Error(present.lack);
    const answer = await search("solve", { board }, signal);
    say(
      "winner",
      `${answer?.outcome ? resultOf(scene, answer.outcome) : unknownOf(scene, answer)}.`,
    );
  } catch (error) {
    if (!isVerdict(error)) throw error;
    element("winner").classList.add("invalid");
    say("winner", `${present.gadget ? "No verdict" : "Not playable"}: ${messageOf(error)}.`);
  }
}

function showControls() {
  if (!draft) return;
  const present = subject();
  const reselect = () => (showControls(), select(selected));
  offerFormats(present);
  showOptions(draft, game(), present);
  showGadget(draft, (action) => edit(action, false));
  // A gadget's tokens and target come from its host, and a lattice's edges from its cells.
  const fixed = [
    ...(present.gadget ? ["start", "tokens", "target"] : []),
    draft.file.lattice && "edges",
  ];
  showTools(
    fields()
      .filter((field) => !fixed.includes(field))
      .map((field) => (field === "goals" && draft?.hasGuards() ? "guards" : field)),
    Object.keys(draft.file.pieces ?? {}),
    reselect,
  );
  const sets = fields().includes("sets") ? (draft.file.sets ?? []) : undefined;
  showSets(sets, reselect, (index) => edit(({ file }) => file.sets?.splice(index, 1)));
  control("edit-undo").disabled = !present.past?.length;
  control("edit-redo").disabled = !present.future?.length;
  control("arrange").disabled = Boolean(draft.file.lattice);
}

/** @param {string | undefined} name */
function indexOf(name) {
  const index = name === undefined ? -1 : (draft?.file.vertices.indexOf(name) ?? -1);
  return index < 0 ? null : index;
}

/** @param {string | undefined} name */
function select(name) {
  [selected, anchor] = [name, anchor].map((name) => (indexOf(name) === null ? undefined : name));
  Object.assign(control("vertex-name"), {
    value: selected ?? "",
    disabled: selected === undefined,
  });
  const rings = (stage.scene?.vertices ?? []).flatMap(({ name }, vertex) =>
    name === selected || name === anchor
      ? [{ spot: { vertex }, colour: "#6d28d9", text: name === anchor ? "from" : "" }]
      : [],
  );
  show(stage.scene, {
    rings,
    isEdited: true,
    chosenSet: chosen.tool === "member" ? chosen.set : undefined,
  });
}

/** Uses the chosen tool on a vertex. @param {string} name */
function apply(name) {
  const [{ tool, set }, from] = [chosen, anchor];
  anchor = (tool === "edge" || isArcTool()) && from === undefined ? name : undefined;
  select(name);
  if (isArcTool()) {
    const isMeant = (/** @type {string[]} */ ends) =>
      [from, name].every((end) => ends.includes(end ?? "")) && from !== name;
    return from !== undefined && applyToArc(draft?.file.edges?.findIndex(isMeant) ?? -1);
  }
  if (tool === "edge" && from !== undefined)
    return edit((changed) => changed.toggleEdge(from, name, isDirected()));
  if (tool === "member") return edit((changed) => changed.toggleMember(set, name));
  if (tool === "start") return edit(({ file }) => (file.start = name), false);
  if (tool.startsWith("piece-"))
    return edit((changed) => changed.togglePiece(tool.replace("piece-", ""), name), false);
  if (tool === "stone") return edit((changed) => changed.toggleStone(name), false);
  if (tool === "target") return edit(({ file }) => (file.target = name), false);
  if (tool === "remove") return remove(name);
  if (tool !== "blue" && tool !== "red") return;
  if (draft?.hasGuards()) return edit((changed) => changed.toggleGuard(tool, name, freeSpot(name)));
  const field = fields().includes("goals") ? "goals" : "colours";
  return edit(
    (changed) =>
      fields().includes("tokens")
        ? changed.placeToken(Number(tool === "red"), name)
        : changed.toggleSide(field, tool, name),
    false,
  );
}

/** Whether the chosen tool works on an arc, which is clicked in its middle or on its two ends. */
const isArcTool = () =>
  fields().includes("weights") && ["weight", "turn", "target"].includes(chosen.tool);

/** @param {number} arc */
const applyToArc = (arc) => arc >= 0 && edit((changed) => changed.changeArc(chosen.tool, arc));

/** The spot beside a vertex that is farthest from the other vertices and the middles of edges, in the
 * file's coordinates. @param {string} name @returns {Point} */
function freeSpot(name) {
  const [{ scene }, all] = [stage, places()];
  if (!scene) return [0, 0];
  const others = [...all].flatMap(([other, at]) => (other === name ? [] : [at]));
  const taken = [...others, ...scene.edges.map((_, edge) => pointOf(scene, { edge }))];
  const room = (/** @type {Point} */ spot) => Math.min(9, ...taken.map((at) => distance(at, spot)));
  const spots = [...Array(12).keys()].map((hour) =>
    beside(all.get(name), (hour * Math.PI) / 6, 0.7),
  );
  return toFile(
    scene,
    spots.reduce((best, spot) => (room(spot) > room(best) ? spot : best)),
  );
}

/** @param {string} name */
const remove = (name) => edit((changed) => changed.remove(name));

/** @param {Draft} changed @param {string} name @param {Point} at In the scene. */
function place(changed, name, at) {
  if (!stage.scene) return;
  const steps = lattices[changed.file.lattice ?? ""];
  const placed = changed.place(name, toFile(stage.scene, at), steps, isDirected());
  if (selected === name) selected = placed;
}

/** @param {string} name @param {Point} at In the scene. */
const move = (name, at) =>
  edit((changed) => {
    place(changed, name, at);
    changed.file.moved = true;
  }, true);

/** Lays the board out afresh. */
async function arrange() {
  if (!draft) return;
  const [{ origin }, bare] = [subject(), new Draft(String(draft))];
  bare.positions.clear();
  // Another tool's file needs positions, and in its own unit.
  if (origin && origin.format !== "json") {
    const unit = stage.scene?.scale ?? 1;
    const { vertices } = await ask("sketch", { board: bare.toBoard(game()) }, beginTask());
    for (const { name, at } of vertices) bare.positions.set(name, [at[0] / unit, at[1] / unit]);
  }
  change((changed) => {
    changed.positions = bare.positions;
    Object.assign(changed.file, { bends: undefined, moved: true });
  });
  return refresh(true);
}

/** Where the vertices are, counting those that the stage does not show yet. */
function places() {
  const { scene } = stage;
  if (!scene || !draft) return new Map();
  const places = new Map(scene.vertices.map(({ name, at }) => [name, at]));
  draft.positions.forEach((at, name) => places.set(name, toScene(scene, at)));
  return places;
}

/** @param {Point} at */
function add(at) {
  if ([...places().values()].some((other) => distance(other, at) < 0.3)) return;
  const isPlaced = !isArranged();
  return edit((changed) => {
    selected = changed.add();
    if (isPlaced) place(changed, selected, at);
  });
}

/** Adds a vertex at the first free spot to the right of the selected one. */
function addBeside() {
  const taken = places();
  let at = taken.get(selected ?? "") ?? camera.toBoard(camera.middle());
  const step = draft?.file.lattice ? (stage.scene?.scale ?? 1) : 1.5;
  while ([...taken.values()].some((other) => distance(other, at) < 0.8)) at = [at[0] + step, at[1]];
  reveal(at);
  return add(at);
}

/** @param {number} step */
function selectNext(step) {
  const vertices = draft?.file.vertices ?? [];
  select(
    vertices.at(selected === undefined ? 0 : ((indexOf(selected) ?? 0) + step) % vertices.length),
  );
  reveal(places().get(selected ?? "") ?? [0, 0]);
  // Enter must now reach the vertex, and not the last button used.
  element("stage").focus();
}

/** @param {(name: string) => unknown} action */
const onSelected = (action) => () => selected !== undefined && action(selected);

/** @param {number} x @param {number} y */
const nudge = (x, y) =>
  onSelected((name) => {
    const [at, { scene }] = [places().get(name), stage];
    const [across, down] =
      scene && draft?.file.lattice ? toScene(scene, [x, y]) : [x * NUDGE, y * NUDGE];
    return move(name, [at[0] + across, at[1] + down]);
  });

/** @param {"past" | "future"} direction */
const travel = (direction) => () => retrace(direction) && refresh();

/** @type {View} */
export const editView = {
  clear: () => ["winner", "size"].forEach((id) => say(id, "")),
  enter,
  gestures: {
    click({ vertex, edge }, at, isSecond) {
      const name = stage.scene?.vertices[vertex ?? -1]?.name;
      if (name !== undefined) return indexOf(name) !== null && apply(name);
      anchor = undefined;
      if (edge !== undefined && isArcTool()) return applyToArc(edge);
      if (!isSecond) return chosen.tool === "vertex" ? add(at) : select(undefined);
    },
    rightClick: ({ name }) => remove(name),
    async drop({ name }, at) {
      // The stage has moved the vertex already, and must be put right if the move is refused.
      try {
        await move(name, at);
      } catch (error) {
        if (isVerdict(error)) await refresh();
        throw error;
      }
    },
    canDrag: () => Boolean(draft),
  },
  keys: {
    u: travel("past"),
    redo: travel("future"),
    n: addBeside,
    ",": () => selectNext(-1),
    ".": () => selectNext(1),
    Enter: onSelected(apply),
    Delete: onSelected(remove),
    Backspace: onSelected(remove),
    ArrowLeft: nudge(-1, 0),
    ArrowRight: nudge(1, 0),
    ArrowUp: nudge(0, -1),
    ArrowDown: nudge(0, 1),
    ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((key) => [key, () => chooseTool(key)])),
  },
};

onClick("edit-undo", travel("past"));
onClick("edit-redo", travel("future"));
onClick("arrange", arrange);
onClick("clear", () => {
  const weights = fields().includes("weights") ? [] : undefined;
  beginBoard({ game: (game() ?? games[0]).name, start: "v1", vertices: ["v1"], weights });
  return enter();
});
onChange("game", () => {
  const next = gameNamed(control("game").value);
  if (!next) return;
  const edited = edit(({ file }) => {
    relink(file, game(), next);
    if (next.fields.includes("start") && file.start === undefined) chosen.tool = "start";
  }, false);
  if (!next.fields.includes("sets") && draft?.file.sets?.length)
    notify("Only a set of two is an edge. The others come back with a game that has sets.");
  return edited;
});
onChange("misere", () => edit(({ file }) => (file.misere = control("misere").checked), false));
onChange("first", () => {
  const role = control("first").checked ? game()?.players[1].toLowerCase() : undefined;
  return edit(({ file }) => (file.first = role), false);
});
onChange(
  "vertex-name",
  onSelected((name) => {
    const { value } = control("vertex-name");
    change((changed) => changed.rename(name, value), true);
    selected = value;
    return refresh();
  }),
);
