// Ways from one view to another that keep the user's result.

import { type Values, fragment } from "./address";
import { button, h } from "./dom";
import { highlight, optionsOf } from "./engine";
import type { Form } from "./form/form";
import type { Refusal } from "./wasm";

const QUESTIONS: Record<string, string> = {
  assess: "Ask more about this result",
  plan_replication: "Plan its replication",
  compare: "Compare it with a replication",
};

/** The result in `values`, with those of its options that mean the same to `command`. */
export function carried(values: Values, command: string): Values {
  // A comparison takes the repeat's size from the repeat.
  const isShared = (name: string) => command !== "compare" || name !== "relative_size";
  const options = optionsOf(command).filter(({ name }) => values[name] && isShared(name));
  return {
    [command === "compare" ? "original" : "result"]: values.result ?? "",
    ...Object.fromEntries(options.map(({ name }) => [name, values[name] ?? ""])),
  };
}

/** A link to each other view that takes one result. */
export function onwardLinks(values: Values, from: string): HTMLElement[] {
  const others = Object.entries(QUESTIONS).filter(([view]) => view !== from);
  return others.map(([view, label]) =>
    h("a", { href: fragment({ view, values: carried(values, view) }) }, label),
  );
}

/** Shows why the field `result` was refused. If it is prose, its results are offered too. */
export function refuseResult(form: Form, refusal: Refusal): void {
  form.refuse(refusal, "result");
  if (refusal.field) return;
  const text = form.get("result");
  const reply = highlight<{ results: number; result: string | null }>(text, {});
  reply.free();
  if (reply.outcome.error || reply.outcome.answer.results === 0) return;
  const { results, result } = reply.outcome.answer;
  form
    .field("result")
    ?.offer(
      `Read as prose, it holds ${results === 1 ? "one result" : `${results} results`}.`,
      result && button(`Use ${result}`, () => form.replace({ ...form.values, result })),
      h("a", { href: fragment({ view: "scan", values: { text } }) }, "Open it in the Abstract tab"),
    );
}
