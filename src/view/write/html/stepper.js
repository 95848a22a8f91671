// Stepping through a line of play: its controls, and each position in words. The stand-alone page and
// the playground both use it, and each draws the board in its own way. It knows no rules.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** An input, a select, a text area or a button. @param {string} id */
export const control = (id) => /** @type {HTMLInputElement} */ (element(id));

/**
 * Text only ever goes in as text, so no name can become markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** A player's name inside a sentence. @param {{ players: Players }} game @param {Player} player */
export const nameOf = ({ players }, player) =>
  players[player === "first" ? 0 : 1].replace(/^The /, "the ");

/** A puzzle has no players to speak of. @param {Players} players */
export const isPuzzle = (players) => players[0] === "";

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Formula["variables"][number]} variable */
export const quantified = ({ name, exists }) => (exists ? "∃" : "∀") + name;

/** @param {Formula["variables"]} variables @param {number} literal */
export const literalText = (variables, literal) =>
  (literal < 0 ? "¬" : "") + variables[Math.abs(literal) - 1].name;

/**
 * The marks on the board after these steps.
 * @template Mark
 * @param {Step<Mark>[]} steps
 */
export function marksAfter(steps) {
  /** @type {Map<string, Mark>} */
  const marks = new Map();
  for (const { added, removed } of steps) {
    removed.forEach((mark) => marks.delete(JSON.stringify(mark)));
    added.forEach((mark) => marks.set(JSON.stringify(mark), mark));
  }
  return [...marks.values()];
}

/**
 * Says what the last of these steps did, and how the variables and the formula then stand.
 * @param {Step<unknown>[]} steps @param {string[]} variables @param {Formula | null | undefined} formula
 */
export function describe(steps, variables, formula) {
  const last = steps[steps.length - 1];
  const earlier = last.repeats === 0 ? "at the start" : `after move ${last.repeats}`;
  const loop =
    last.repeats === null ? "" : ` That is a loop: the position is as it was ${earlier}.`;
  element("sentence").textContent = last.sentence + loop;
  element("sentence").classList.toggle("off-route", last.leaves_route);
  element("reason").textContent = last.reason;
  const values = new Map(steps.flatMap(({ sets }) => (sets ? [sets] : [])));
  const assignment = variables.map((name, index) => {
    const className = values.has(index) ? "set" : "";
    return make("span", { className }, `${name} = ${values.get(index) ?? "?"}`);
  });
  element("assignment").replaceChildren(...assignment);
  element("formula").replaceChildren(...(formula ? written(formula, values, last) : []));
}

/**
 * The formula, with each literal shown as true, false or open.
 * @param {Formula} formula @param {Map<number, boolean>} values @param {Step<unknown>} step
 */
function written({ variables, clauses }, values, step) {
  const prefix = variables.map((variable) => `${quantified(variable)} `).join("");
  const matrix = clauses.map((clause, index) => {
    const literals = clause.flatMap((literal) => {
      const value = values.get(Math.abs(literal) - 1);
      const truth = value === undefined ? "open" : String(value === literal > 0);
      const picked = index === step.clause && literal === step.literal ? " picked" : "";
      const properties = { className: truth + picked, title: truth };
      return [" ∨ ", make("span", properties, literalText(variables, literal))];
    });
    const className = index === step.clause ? "clause challenged" : "clause";
    return make("span", { className }, "(", ...literals.slice(1), ")");
  });
  return [prefix, ...matrix];
}

/**
 * A place in a line of play, with the buttons, the slider and the keys that change it.
 * @template Mark
 */
export class Stepper {
  /** @type {Step<Mark>[]} */
  steps = [];
  /** @type {Players} */
  players = ["", ""];
  /** The number of moves that are shown. */
  current = 0;

  /** @type {Record<string, () => void>} */
  keys = {
    Home: () => this.goTo(0),
    ArrowLeft: () => this.goTo(this.current - 1),
    ArrowRight: () => this.goTo(this.#next()),
    c: () => this.goTo(this.#nextChoice()),
    End: () => this.goTo(Infinity),
  };

  /**
   * @param {string} prefix What the ids of the controls start with.
   * @param {(played: Step<Mark>[]) => void} draw Shows the position after these steps.
   * @param {(step: number) => void} [onMove] Told where the user goes.
   */
  constructor(prefix, draw, onMove) {
    this.draw = draw;
    this.onMove = onMove;
    this.slider = control(`${prefix}slider`);
    this.progress = element(`${prefix}progress`);
    this.departure = control(`${prefix}departure`);
    const buttons = {
      first: "Home",
      back: "ArrowLeft",
      next: "ArrowRight",
      choice: "c",
      last: "End",
    };
    for (const [id, key] of Object.entries(buttons))
      element(prefix + id).onclick = () => this.keys[key]();
    this.slider.oninput = () => this.goTo(Number(this.slider.value));
    this.departure.onclick = () => this.goTo(this.steps.findIndex((step) => step.leaves_route));
  }

  /** Takes another line, and goes to a step of it.
   * @param {Step<Mark>[]} steps @param {Players} players @param {number} wanted */
  load(steps, players, wanted) {
    [this.steps, this.players] = [steps, players];
    Object.assign(this.slider, { max: Math.max(0, steps.length - 1), value: 0 });
    this.departure.disabled = !steps.some((step) => step.leaves_route);
    this.progress.textContent = "";
    if (steps.length > 0) this.#show(wanted);
  }

  /** @param {number} wanted */
  goTo(wanted) {
    if (this.steps.length === 0) return;
    this.#show(wanted);
    this.onMove?.(this.current);
  }

  /** After the last move of a line that loops comes the first move of the loop. */
  #next() {
    const isLast = this.current === this.steps.length - 1;
    return ((isLast ? this.steps[this.current].repeats : null) ?? this.current) + 1;
  }

  /** The next position that has more than one move, or else the end. */
  #nextChoice() {
    const found = this.steps.findIndex(({ choices }, index) => index > this.current && choices > 1);
    return found < 0 ? Infinity : found;
  }

  /** @param {number} wanted */
  #show(wanted) {
    const last = this.steps.length - 1;
    this.current = Math.max(0, Math.min(last, wanted));
    const { mover, result } = this.steps[this.current];
    const { repeats } = this.steps[last];
    const parts = [`Move ${this.current} of ${last}`];
    if (repeats !== null && this.current > repeats) parts.push("in a loop");
    if (!isPuzzle(this.players))
      parts.push(mover ? `${capitalised(nameOf(this, mover))} to move` : "Game over");
    else if (!mover) parts.push(result === "first" ? "Solved" : "Dead end");
    this.progress.textContent = parts.join(" · ");
    this.slider.value = String(this.current);
    this.draw(this.steps.slice(0, this.current + 1));
  }
}
