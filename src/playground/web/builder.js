// The table in which a formula is built: a column for each variable, and a row for each clause.

import { attempt, make, onSingleClick, refill } from "./dom.js";
import { literalText, quantified } from "./stepper.js";

/** A larger table is not shown. Its formula can still be changed as text. */
const MAX_CELLS = 2500;

/** The formula in the syntax that the server reads. @param {Formula} table */
export function toText({ variables, clauses }) {
  const prefix = variables.map((variable) => `${quantified(variable)} `).join("");
  const matrix = clauses.map(
    (clause) => `(${clause.map((literal) => literalText(variables, literal)).join(" ∨ ")})`,
  );
  return prefix + (matrix.join("") || "⊤");
}

/** @param {Formula} table */
export function addVariable({ variables }) {
  // There is no `v`, which reads as ∨.
  const names = [..."xyzwutsrqp", ...variables.map((_, index) => `x${index + 1}`)];
  const name = names.find((name) => variables.every((variable) => variable.name !== name)) ?? "x";
  variables.push({ name, exists: !variables.at(-1)?.exists });
}

/** @param {Formula} table @param {number} number The variable's, from 1. */
function removeVariable(table, number) {
  table.variables.splice(number - 1, 1);
  table.clauses = table.clauses.map((clause) =>
    clause
      .filter((literal) => Math.abs(literal) !== number)
      .map((literal) => (Math.abs(literal) > number ? literal - Math.sign(literal) : literal)),
  );
}

/** Absent, positive, negative, absent. @param {number[]} clause @param {number} number */
function cycled(clause, number) {
  const next = clause.includes(-number) ? [] : clause.includes(number) ? [-number] : [number];
  const others = clause.filter((literal) => Math.abs(literal) !== number);
  return [...others, ...next].sort((one, other) => Math.abs(one) - Math.abs(other));
}

/** @param {Formula} table @param {(change: () => unknown) => unknown} edit */
export function showTable(table, edit) {
  const { variables, clauses } = table;
  if (variables.length * clauses.length > MAX_CELLS) {
    return refill("grid", [make("caption", {}, "This formula is too large for the table.")]);
  }
  /** @param {Partial<HTMLButtonElement>} properties @param {string} text @param {() => unknown} change */
  const cell = (properties, text, change) => {
    const onclick = () => attempt(() => edit(change));
    return make("td", {}, make("button", { onclick, ...properties }, text));
  };
  /** @param {string} id @param {string} what @param {() => unknown} change */
  const remover = (id, what, change) =>
    cell(
      {
        id,
        className: "remove",
        title: `Remove ${what}`,
        ariaLabel: `Remove ${what}`,
        onclick: onSingleClick(() => edit(change)),
      },
      "×",
      change,
    );

  const quantifiers = variables.map((variable, index) =>
    cell(
      { id: `quantifier-${index + 1}`, className: "quantifier" },
      quantified(variable),
      () => (variable.exists = !variable.exists),
    ),
  );
  const rows = clauses.map((clause, row) => {
    const cells = variables.map(({ name }, column) => {
      const literals = [column + 1, -column - 1].filter((literal) => clause.includes(literal));
      const text = literals.map((literal) => literalText(variables, literal)).join(" ");
      const properties = {
        id: `cell-${row + 1}-${column + 1}`,
        className: literals.length === 0 ? "" : literals[0] > 0 ? "positive" : "negative",
        ariaLabel: `Clause ${row + 1}: ${text || `no ${name}`}`,
      };
      return cell(properties, text || "·", () => (clauses[row] = cycled(clause, column + 1)));
    });
    const remove = remover(`remove-clause-${row + 1}`, `clause ${row + 1}`, () =>
      clauses.splice(row, 1),
    );
    const heading = make("th", {}, ...remove.children, `C${row + 1}`);
    return make("tr", {}, heading, ...cells);
  });
  const removers = variables.map(({ name }, index) =>
    remover(`remove-variable-${index + 1}`, name, () => removeVariable(table, index + 1)),
  );
  // The headings hold the remove buttons, and stay in view while the cells scroll.
  const headings = [removers, quantifiers].map((cells) => make("tr", {}, make("th", {}), ...cells));
  refill("grid", [make("thead", {}, ...headings), make("tbody", {}, ...rows)]);
}
