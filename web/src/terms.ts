// Rust's sentences name the command line's flags and commands. Here they become the page's own.

import { asName, fragment } from "./address";
import { type Child, button, h } from "./dom";
import type { Form } from "./form/form";
import { labelOf } from "./form/labels";

/** Advice about files, which only the command line can follow. */
const FOR_FILES =
  /there is no such file, and as a result: |,? or a file (made by|with the columns|of values).*/g;

const TABS: Record<string, string> = {
  assess: "the Assess tab",
  plan_study: "Plan, a first study",
  plan_replication: "Plan, a replication",
  pool: "Combine",
  compare: "Combine, compare two",
  weigh: "the Weigh tab",
  scan: "the Abstract tab",
};

/** A flag with the word after it, a command, or a quotation between backticks. */
const TERM = new RegExp(
  [
    /(?<=^|[ (])--(?<flag>[a-z][a-z-]*)(?: (?<word>"[^"]*"|(?!--)[^ ]*[^ .,;:)]))?/.source,
    `(?<!command )\`?repliq (?<command>${Object.keys(TABS).join("|").replaceAll("_", " ")})\\b\`?`,
    /`(?<quoted>[^`]+)`/.source,
  ].join("|"),
  "g",
);

export function forPage(text: string): string {
  return text.replace(FOR_FILES, "");
}

/** `text` in the page's terms, without markup. */
export function withLabels(text: string): string {
  return h("span", {}, ...withControls(text)).textContent;
}

/**
 * `text` with a button for each flag that has a field in `form`, a link for each command, and its
 * quotations set as code.
 */
export function withControls(text: string, form?: Form): Child[] {
  const parts: Child[] = [];
  let done = 0;
  for (const { 0: all, index, groups = {} } of text.matchAll(TERM)) {
    const { flag, word, command, quoted } = groups;
    const between = text.slice(done, index);
    parts.push(flag && done > 0 && between === " " ? ", " : between);
    done = index + all.length;
    if (flag) parts.push(...setting(asName(flag), word, form));
    else if (command) {
      const view = asName(command);
      parts.push(h("a", { href: fragment({ view }) }, TABS[view]));
    } else parts.push(h("code", {}, quoted));
  }
  return [...parts, text.slice(done)];
}

/** An option by its label, with its value. The next word may only go on with the sentence. */
function setting(name: string, word: string | undefined, form?: Form): Child[] {
  const field = form?.field(name);
  const chosen = field?.control.choices?.get(word ?? "");
  const value = chosen ?? (word && /[^a-z]/.test(word) ? word.replaceAll('"', "") : undefined);
  const label = (field?.caption.label ?? labelOf(name)) + (value ? `: ${value}` : "");
  const rest = word && !value && ` ${word}`;
  if (!form || !field) return [`“${label}”`, rest];
  const use = () => {
    if (chosen) form.set({ [name]: word ?? "" });
    field.reveal();
    field.control.input.focus();
  };
  return [button(label, use, { class: "link" }), rest];
}
