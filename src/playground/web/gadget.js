// The editor's panel for a gadget: its ports and routes, and the verdict on it.

import { search, withoutFlags } from "./api.js";
import { attempt, element, make, refill, say } from "./dom.js";

/** @import { Draft } from "./draft.js" */

/** @param {Draft} draft @param {(change: () => unknown) => unknown} edit */
export function showGadget({ file }, edit) {
  element("gadget").hidden = !file.ports;
  say("ports", `Ports: ${file.ports?.join(", ")}.`);
  const rows = Object.entries(file.routes ?? {}).map(([name, route], index) => {
    const input = make("input", { id: `route-${index + 1}`, value: route.join(" ") });
    const change = () => ({ ...file.routes, [name]: input.value.trim().split(/\s+/) });
    input.onchange = () => attempt(() => edit(() => (file.routes = change())));
    return make("label", { className: "row" }, `Route ${name}`, input);
  });
  refill("routes", rows);
  refill("gadget-details", []);
}

/** The verdict, in a sentence. What is behind it goes in the panel. @param {Subject} subject @param {AbortSignal} signal */
export async function judge({ gadget, draft }, signal) {
  const answer = await search("prove", { gadget, draft }, signal);
  refill(
    "gadget-details",
    answer?.details.map((detail) => make("p", {}, withoutFlags(detail))) ?? [],
  );
  if (!answer) return "The verdict is unknown: cancelled.";
  return answer.verdict === "unknown"
    ? "The verdict is unknown."
    : `The gadget is ${answer.verdict}.`;
}
