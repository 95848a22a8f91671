// A board file while it is being edited. Vertices are known by name. Nothing here knows a rule.
//
// A draft keeps the fields of every game that it has been, so that trying another game loses nothing.

import { LINK_KEYS, addEdge, keepEdges } from "./links.js";

/** The keys that only some games take, and those that no board file does. */
// prettier-ignore
const GAME_KEYS = [
  "edges", "sets", "lattice", "start", "goals", "tokens", "colours", "misere", "first",
  "weights", "stones", "target", "directed",
];
const DRAFT_KEYS = [
  "ports",
  "routes",
  "pieces",
  "harmless",
  "targetArc",
  "base",
  "former",
  "moved",
];

/** Keeps a number that is too long for JavaScript, as `meta` may hold, as it was written.
 * @param {string} _ @param {unknown} value @param {{ source?: string }} [context] */
const exactly = (_, value, context) =>
  typeof value === "number" && (context?.source?.length ?? 0) > 15 && JSON.rawJSON
    ? JSON.rawJSON(context?.source ?? "")
    : value;

export class Draft {
  /** @param {string} text */
  constructor(text) {
    /** @type {BoardFile} */
    const { positions = {}, ...file } = JSON.parse(text);
    if (file.meta !== undefined) file.meta = JSON.parse(text, exactly).meta;
    this.file = file;
    this.positions = new Map(Object.entries(positions));
    // The target of a game with weights is an arc, and that of any other is a vertex.
    if (file.weights && typeof file.target === "number")
      [file.targetArc, file.target] = [file.target, undefined];
    // A file that the server could not read as a board may name its vertices by numbers.
    this.mapNames((name) => [String(name)]);
  }

  toString() {
    return JSON.stringify({ ...this.file, positions: Object.fromEntries(this.positions) });
  }

  /** The board file, with just the fields that its game takes. @param {Game | undefined} game */
  toBoard(game) {
    const { file } = this;
    /** @type {Record<string, unknown>} */
    const board = { ...file, positions: Object.fromEntries(this.positions) };
    if (file.tokens?.every((token) => token === null)) delete board.tokens;
    if (game?.players.every((role) => role.toLowerCase() !== file.first)) delete board.first;
    if (game) board[game.fields.includes("sets") ? "sets" : "edges"] ??= [];
    if (game?.fields.includes("stones")) board.stones ??= [];
    if (game?.fields.includes("weights")) board.target = file.targetArc;
    /** @param {string} key */
    const isTaken = (key) =>
      GAME_KEYS.includes(key) ? !game || game.fields.includes(key) : !DRAFT_KEYS.includes(key);
    return JSON.stringify(
      Object.fromEntries(Object.entries(board).filter(([key]) => isTaken(key))),
    );
  }

  /** All that decides how the board plays. */
  play() {
    return JSON.stringify(this.file, [
      "game",
      "vertices",
      "blue",
      "red",
      "targetArc",
      ...GAME_KEYS,
    ]);
  }

  /** All that the links of another game are made from. */
  links() {
    const cells = this.file.base?.lattice ? [...this.positions] : [];
    return JSON.stringify([this.file.vertices, cells, LINK_KEYS.map((key) => this.file[key])]);
  }

  /** What must still be chosen, if anything. @param {Game | undefined} game */
  lack(game) {
    const { start, tokens, target, targetArc } = this.file;
    if (!game) return "choose a game";
    if (game.fields.includes("start") && start === undefined) return "choose the start";
    if (game.fields.includes("tokens") && !tokens?.every((token) => token !== null))
      return "place both tokens";
    const chosen = game.fields.includes("weights") ? targetArc : target;
    if (game.fields.includes("target") && chosen === undefined) return "choose the target";
  }

  /** A new name. Where all names differ only in their numbers, as `7` or `(0, 1)` do, it is such a one. */
  freshName() {
    const taken = new Set(this.file.vertices);
    const patterns = new Set(this.file.vertices.map((name) => name.replace(/-?\d+/g, "0")));
    const last = patterns.size === 1 ? this.file.vertices.at(-1) : undefined;
    const [, stem = "v", digits = "0", end = ""] = last?.match(/^(.*?)(\d+)(\D*)$/) ?? [];
    for (let number = BigInt(digits) + 1n; ; number += 1n)
      if (!taken.has(stem + number + end)) return stem + number + end;
  }

  /** Gives the new vertex's name. */
  add(name = this.freshName()) {
    this.file.vertices.push(name);
    (this.file.former ??= []).push([name, null]);
    return name;
  }

  /** Whether goals are guards: leaves, each of which hangs on a vertex of a gadget. */
  hasGuards() {
    return Boolean(this.file.ports && this.file.goals && !this.file.lattice);
  }

  /** @param {string} name @param {("blue" | "red")[]} colours */
  guardsOn(name, colours = ["blue", "red"]) {
    const { edges = [], goals } = this.file;
    const neighbours = edges.filter((edge) => edge.includes(name)).flat();
    const guards = this.hasGuards() ? colours.flatMap((colour) => goals?.[colour] ?? []) : [];
    return guards.filter((guard) => neighbours.includes(guard));
  }

  /** Hangs a guard on a vertex, or takes it off. @param {"blue" | "red"} colour @param {string} name @param {Point} at */
  toggleGuard(colour, name, at) {
    const hung = this.guardsOn(name).includes(name) ? name : this.guardsOn(name, [colour])[0];
    if (hung !== undefined) return this.remove(hung);
    const wanted = `${name}:${colour}`;
    const guard = this.add(this.file.vertices.includes(wanted) ? undefined : wanted);
    addEdge(this.file, name, guard);
    this.toggleSide("goals", colour, guard);
    this.positions.set(guard, at);
  }

  /** @param {string} name */
  remove(name) {
    this.refusePort(name);
    if (this.file.vertices.length === 1) throw new Error("A board needs at least one vertex.");
    const gone = [name, ...this.guardsOn(name)];
    this.mapNames((other) => (gone.includes(other) ? [] : [other]));
  }

  /** @param {string} name @param {string} newName */
  rename(name, newName) {
    this.refusePort(name);
    if (!newName || this.file.vertices.includes(newName))
      throw new Error("A vertex needs a name of its own.");
    /** @param {string} other */
    const renamed = (other) => (other === name ? newName : other);
    const former = (this.file.former ??= []);
    if (former.every(([present]) => present !== name)) former.push([name, name]);
    this.mapNames((other) => [renamed(other)]);
    // Moves are named after their vertices.
    for (const variable of this.file.legend?.variables ?? []) {
      [variable.true, variable.false] = [variable.true.map(renamed), variable.false.map(renamed)];
      variable.harmless &&= variable.harmless.map((move) =>
        Array.isArray(move) ? move.map(renamed) : renamed(move),
      );
    }
  }

  /** @param {string} name */
  refusePort(name) {
    if (this.file.ports?.includes(name))
      throw new Error(`${name} is a port, which the gadget's role needs as it is.`);
  }

  /** Replaces each vertex, wherever it is named, by one or by none. @param {(name: string) => string[]} map */
  mapNames(map) {
    const { file } = this;
    /** @param {string[]} names */
    const mapped = (names) => names.flatMap(map);
    /** @param {string[]} ends @returns {[string, string][]} */
    const edge = (ends) =>
      mapped(ends).length === 2 ? [/** @type {[string, string]} */ (mapped(ends))] : [];
    file.vertices = mapped(file.vertices);
    keepEdges(file, (ends) => edge(ends).length > 0);
    file.edges &&= file.edges.flatMap(edge);
    file.stones &&= mapped(file.stones);
    file.former &&= file.former.flatMap(([name, was]) =>
      map(name).map((kept) => /** @type {const} */ ([kept, was])),
    );
    file.harmless &&= file.harmless.flatMap(edge);
    // A set that loses its last member would be held by everyone.
    file.sets &&= file.sets.flatMap((set) =>
      set.length && !mapped(set).length ? [] : [mapped(set)],
    );
    file.bends &&= file.bends.flatMap((bend) =>
      edge(bend.edge).map((ends) => ({ ...bend, edge: ends })),
    );
    file.tokens &&= file.tokens.map((token) => (token === null ? null : (map(token)[0] ?? null)));
    if (file.start !== undefined) file.start = map(file.start)[0];
    if (file.target !== undefined) file.target = map(file.target)[0];
    for (const sides of [file.goals, file.colours])
      if (sides) [sides.blue, sides.red] = [mapped(sides.blue ?? []), mapped(sides.red ?? [])];
    file.groups?.forEach((group) => (group.vertices = mapped(group.vertices)));
    for (const lists of [file.routes ?? {}, file.pieces ?? {}])
      for (const [key, names] of Object.entries(lists)) lists[key] = mapped(names);
    this.positions = new Map(
      [...this.positions].flatMap(([name, at]) => map(name).map((kept) => [kept, at])),
    );
  }

  /**
   * Moves a vertex, and gives its name. Its edges become straight, or on a lattice, those of its new cell.
   * @param {string} name @param {Point} at @param {Point[] | undefined} steps @param {boolean} isDirected
   */
  place(name, at, steps, isDirected) {
    const { file, positions } = this;
    file.bends &&= file.bends.filter(({ edge }) => !edge.includes(name));
    if (!steps) {
      positions.set(name, at);
      return name;
    }
    const [x, y] = at.map(Math.round);
    const byCell = new Map([...positions].map(([other, cell]) => [String(cell), other]));
    if ((byCell.get(String([x, y])) ?? name) !== name) throw new Error("That cell is taken.");
    // Cells that are named after their places stay so.
    const peers = [...positions].filter(([other]) => other === name || !positions.has(name));
    const joint = [",", "_"].find((sign) =>
      peers.some(([other, cell]) => other === cell.join(sign)),
    );
    positions.set(name, [x, y]);
    keepEdges(file, (edge) => !edge.includes(name));
    for (const other of steps.map(([across, down]) => byCell.get(String([x + across, y + down])))) {
      if (other === undefined || other === name) continue;
      addEdge(file, other, name);
      if (isDirected) addEdge(file, name, other);
    }
    const cellName = [x, y].join(joint);
    if (!joint || file.vertices.includes(cellName)) return name;
    this.rename(name, cellName);
    return cellName;
  }

  /** @param {string} from @param {string} to @param {boolean} isDirected */
  toggleEdge(from, to, isDirected) {
    if (this.file.lattice) throw new Error("On a lattice, the cells decide the edges.");
    /** @param {[string, string]} ends */
    const isSame = ([one, other]) =>
      (one === from && other === to) || (!isDirected && one === to && other === from);
    const index = this.file.edges?.findLastIndex(isSame) ?? -1;
    if (index < 0) addEdge(this.file, from, to);
    else keepEdges(this.file, (_, other) => other !== index);
    this.file.bends &&= this.file.bends.filter(({ edge }) => !isSame(edge));
  }

  /** @param {"goals" | "colours"} field @param {"blue" | "red"} colour @param {string} name */
  toggleSide(field, colour, name) {
    const { blue, red } = this.file[field] ?? { blue: [], red: [] };
    const had = { blue, red }[colour].includes(name);
    const sides = (this.file[field] = {
      blue: blue.filter((other) => other !== name),
      red: red.filter((other) => other !== name),
    });
    if (!had) sides[colour].push(name);
  }

  /** @param {string} name */
  toggleStone(name) {
    const { stones = [] } = this.file;
    const others = stones.filter((stone) => stone !== name);
    this.file.stones = stones.includes(name) ? others : [...stones, name];
  }

  /** In a gadget for a game of one's own. @param {string} kind @param {string} name */
  togglePiece(kind, name) {
    const { pieces = {} } = this.file;
    const had = pieces[kind].includes(name);
    for (const [other, names] of Object.entries(pieces))
      pieces[other] = names.filter((holder) => holder !== name);
    if (!had) pieces[kind].push(name);
  }

  /** @param {string} tool One of those that work on an arc. @param {number} arc */
  changeArc(tool, arc) {
    const { edges = [], weights = [] } = this.file;
    if (tool === "target") this.file.targetArc = arc;
    if (tool === "weight") weights[arc] = 3 - weights[arc];
    if (tool !== "turn") return;
    const bends = this.file.bends?.find(
      ({ edge }) => JSON.stringify(edge) === JSON.stringify(edges[arc]),
    );
    [edges[arc], bends?.edge, bends?.through].forEach((list) => list?.reverse());
  }

  /** @param {number} side @param {string} name */
  placeToken(side, name) {
    const tokens = (this.file.tokens ?? [null, null]).map((token) =>
      token === name ? null : token,
    );
    this.file.tokens = tokens.with(side, name);
  }

  /** @param {number} index @param {string} name */
  toggleMember(index, name) {
    const sets = (this.file.sets ??= []);
    const set = sets[index] ?? [];
    sets[index] = set.includes(name) ? set.filter((member) => member !== name) : [...set, name];
    if (sets[index].length === 0) sets.splice(index, 1);
  }

  /** The pieces, as the marks of a game that has these fields. @param {string[]} fields @returns {Marked[]} */
  marks(fields) {
    const { vertices, goals, colours, tokens = [], stones, target, targetArc } = this.file;
    const hasArcTarget = fields.includes("weights");
    const numbers = new Map(vertices.map((name, vertex) => [name, vertex]));
    /** @type {[string, Mark, (string | null)[] | undefined][]} */
    const pieces = [
      ["goals", "blue-goal", goals?.blue],
      ["goals", "red-goal", goals?.red],
      ["colours", "blue", colours?.blue],
      ["colours", "red", colours?.red],
      ["tokens", "blue-token", tokens.slice(0, 1)],
      ["tokens", "red-token", tokens.slice(1)],
      ["stones", "black", stones],
      ["target", "blue-goal", target === undefined || hasArcTarget ? [] : [target]],
    ];
    /** @type {Marked[]} */
    const onArcs =
      hasArcTarget && targetArc !== undefined ? [{ edge: targetArc, mark: "blue-goal" }] : [];
    const onVertices = pieces
      .filter(([field]) => fields.includes(field))
      .flatMap(([, mark, names = []]) =>
        names.flatMap((name) => (name === null ? [] : [{ vertex: numbers.get(name), mark }])),
      );
    /** @type {Marked[]} */
    const letters = Object.entries(this.file.pieces ?? {}).flatMap(([label, names]) =>
      names.map((name) => ({ vertex: numbers.get(name), mark: "text", label })),
    );
    return [...onVertices, ...onArcs, ...letters];
  }
}
