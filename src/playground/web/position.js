// The position after some steps of a line: on the stage, and in words.

import { element, make } from "./dom.js";
import { revealSpot, show } from "./stage.js";
import { describe, marksAfter } from "./stepper.js";
import { subject } from "./subjects.js";

/** The earlier moves that are listed. */
const LOG_LENGTH = 200;

/** @param {Scene} scene @param {Step[]} steps @param {Overlay["rings"]} rings */
export function showPosition(scene, steps, rings = []) {
  const last = steps[steps.length - 1];
  const { fault } = subject();
  // Without a legend, nothing says which move sets which variable.
  const formula = scene.variables.length > 0 && subject().formula;
  show(scene, { steps, rings, marks: marksAfter(steps), fault: fault?.spots });
  revealSpot(last.spot);
  element("position").hidden = false;
  describe(steps, scene.variables, formula || null);
  element("formula").querySelector(".challenged")?.scrollIntoView({ block: "nearest" });

  const earlier = steps.slice(1, -1).map((step, index) => ({ step, value: index + 1 }));
  const items = earlier
    .slice(-LOG_LENGTH)
    .reverse()
    .map(({ step, value }) =>
      make("li", { value, className: step.leaves_route ? "off-route" : "" }, step.sentence),
    );
  element("log").replaceChildren(...items);
}
