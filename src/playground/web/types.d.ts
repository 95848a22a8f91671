// What the server sends, and what the views share.

/** `null` is "unknown": the search hit a limit. */
type Outcome = Player | "tie" | null;
/** `size` multiplies the usual size of type. */
type Label = { text: string; at: Point; size: number };
type Vertex = {
  name: string;
  at: Point;
  kind: "plain" | "port" | "blue" | "red" | "bare";
  label: Label | null;
  /** Where it is drawn again, once for each of its sets. */
  repeats: Point[];
};
type Edge = {
  from: number;
  to: number;
  via: Point[];
  curve: [Point, Point] | null;
  /** Whether cells, a clique or a join imply it. */
  hidden: boolean;
  /** 0 in a game that has no weights. */
  weight: number;
};
/** A polygon if it has a fill, and else a line. It fades while its vertex is deleted. */
type Shape = {
  points: Point[];
  fill: string | null;
  stroke: string | null;
  width: number;
  over: boolean;
  vertex: number | null;
};
/** `brief` stands for the text where there is little room. */
type Ring = { spot: Spot; colour: string; text: string; brief?: string };
/** `ends` are where a piece leaves from and goes to, or those of the edge that the move is made at. */
type Move = { id: number; name: string; spot: Spot | null; edge: number | null; ends: number[] };

interface Game {
  name: string;
  summary: string;
  directed: boolean;
  puzzle: boolean;
  players: Players;
  /** The keys that its boards take, besides those of the drawing. */
  fields: string[];
}

interface Scene {
  directed: boolean;
  arrows: boolean;
  start: number | null;
  vertices: Vertex[];
  edges: Edge[];
  outlines: { hull: number[]; along: Point[][]; label: Label }[];
  sets: { members: number[]; paths: Point[][]; hub: Point | null; label: Label }[];
  guides: [Point, Point][];
  /** The corners of a lattice cell, around its vertex. */
  cell: Point[];
  shapes: Shape[];
  notes: Label[];
  puzzle: boolean;
  /** The size of stones, tokens and goals, against that on a graph. */
  piece: number;
  marks: Marked[];
  variables: string[];
  players: Players;
  /** What the file's coordinates were multiplied by. */
  scale: number;
  axes: [Point, Point];
  /** Whether the first player is the red one. */
  swapped: boolean;
}

/** What is drawn over a board. */
interface Overlay {
  /** By default, those of the scene. */
  marks?: Marked[];
  steps?: Step[];
  rings?: Ring[];
  isEdited?: boolean;
  fault?: Spot[];
  chosenSet?: number;
}

type Sides = { blue: string[]; red: string[] };

/** A board file, with what a draft holds besides. */
interface BoardFile {
  game?: string;
  vertices: string[];
  edges?: [string, string][];
  sets?: string[][];
  start?: string;
  goals?: Sides;
  colours?: Sides;
  tokens?: (string | null)[];
  stones?: string[];
  weights?: number[];
  target?: string;
  misere?: boolean;
  first?: string;
  lattice?: string;
  positions?: Record<string, Point>;
  bends?: { edge: [string, string]; through: Point[] }[];
  groups?: { name: string; vertices: string[] }[];
  legend?: { variables: { true: string[]; false: string[]; harmless?: (string | string[])[] }[] };
  meta?: unknown;
  directed?: boolean;
  ports?: string[];
  pieces?: Record<string, string[]>;
  routes?: Record<string, string[]>;
  harmless?: [string, string][];
  /** The `target` of a game with weights. */
  targetArc?: number;
  /** The links as they were last edited, while the board is tried as another game. */
  base?: Partial<BoardFile> & { isOfSets: boolean };
  /** The vertices that are new or renamed, each with any name that it had in its file. */
  former?: (readonly [string, string | null])[];
  /** Whether the user has moved a vertex. */
  moved?: boolean;
}

interface JSON {
  rawJSON?(text: string): unknown;
}

/** Where a counterexample's fault shows. */
interface Fault {
  step: number | null;
  spots: Spot[];
  sentence: string;
}

/** A board that the views can show. */
interface Subject {
  title: string;
  /** Its file's name, without the extension. */
  stem: string;
  /** The text of its file, or the server's name for a game that has none. */
  board: string;
  /** The formula that it was built from. */
  formula?: Formula | null;
  caveat?: string | null;
  /** The outcomes that its reduction claims for a false and for a true formula. */
  claimed?: (Player | "tie")[][];

  /** For a counterexample: all that the server needs to draw or save it as one. */
  counterexample?: unknown;
  message?: string;
  line?: number[];
  prescribed?: number;
  /** After how many moves of the line the user takes over, on which side, and what for. */
  challenge?: { moves: number; side: Player | null; sentence: string };
  fault?: Fault | null;

  /** For a gadget: its file. */
  gadget?: string;
  /** The file that it was opened from. The server needs all of this to save it in the same form. */
  origin?: { format: string; directed: boolean | null; text: string; extension?: string };

  /** The board with the fields that its game does not take, and what undo and redo lead to. */
  draft?: string;
  past?: string[];
  future?: string[];
  /** The draft as it was opened, or last saved. */
  saved?: string;
  /** What must be chosen before it can be played. */
  lack?: string;
  /** The game in progress, and the place in Step through, each on the board as it then was. */
  played?: { board: string; line: number[]; side: Player };
  place?: { board: string; step: number };
}

interface Opened {
  board?: string;
  formula?: Formula;
  subjects?: Subject[];
  gadget?: string;
  /** A graph that names no game, or a gadget, as the editor takes it. */
  draft?: string;
  origin?: Subject["origin"];
  note?: string;
}

interface Start {
  games: Game[];
  lattices: Record<string, Point[]>;
  reductions: { name: string; summary: string; slow: boolean }[];
  side: Player;
  document: Opened | null;
  /** The name of the file on the command line. */
  file: string;
  /** Differs between runs of the server. */
  run: string;
}

/** The limit that left a result unknown, as a clause. */
type Searched = { limit?: string | null };

interface Answers {
  start: Start;
  open: Opened;
  table: Formula;
  truth: Searched & { truth: boolean | null };
  reduce: Pick<Subject, "board" | "formula" | "caveat" | "claimed">;
  winner: Searched & { outcome: Outcome; result: string; agrees: [boolean, boolean] };
  scene: Scene;
  sketch: Scene;
  save: { text: string; notes: string[] };
  prove: { verdict: string; details: string[] };
  position: { steps: Step[]; moves: Move[]; scene: Scene | null };
  solve: Searched & { outcome: Outcome; best: number | null; marks: Outcome[] };
  line: Searched & { outcome: Outcome; steps: Step[]; line: number[] };
}

/** What a view does with the pointer. Vertices and edges are those of the scene on the stage. */
interface Gestures {
  click?(spot: Spot, at: Point, isSecond: boolean): unknown;
  rightClick?(vertex: Vertex): unknown;
  drop?(vertex: Vertex, at: Point): unknown;
  canDrag?(): boolean;
}

interface View {
  /** Forgets what it showed, so that nothing of one board is ever shown as another's. */
  clear(): void;
  enter(): Promise<void>;
  keys: Record<string, () => unknown>;
  gestures?: Gestures;
  /** The moves that a saved picture shows. */
  line?(): number[];
  /** Goes to the position after so many moves of the counterexample's line. */
  goTo?(step: number): void;
}
