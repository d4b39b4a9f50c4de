// Rust's sentences name the command line's flags and commands. Here they become the page's own.

import { fragment } from "./address";
import { type Child, button, h } from "./dom";
import type { Form } from "./form/form";
import { labelOf } from "./form/labels";

const FLAG = /(?<=^|[ (])--([a-z][a-z-]*)/g;
const FLAG_OR_COMMAND =
  /(?<=^|[ (])--([a-z][a-z-]*)(?: (\w[\w-]*))?|repliq (assess|plan study|plan replication|pool|compare|weigh)\b/g;

function optionOf(flag: string): string {
  return flag.replaceAll("-", "_");
}

/** `text` with the label of a field in place of each flag. */
export function withLabels(text: string): string {
  return text.replace(FLAG, (_, flag: string) => `“${labelOf(optionOf(flag))}”`);
}

/** `text` with a button for each flag that has a field in `form`, and a link for each command. */
export function withControls(text: string, form?: Form): Child[] {
  const parts: Child[] = [];
  let done = 0;
  for (const match of text.matchAll(FLAG_OR_COMMAND)) {
    const [all, flag = "", word = "", command] = match;
    const field = form?.field(optionOf(flag));
    const chosen = field?.control.choices?.get(word);
    let control: Child;
    if (command) {
      control = h("a", { href: fragment({ view: command.replace(" ", "_") }) }, command);
    } else if (form && field) {
      const use = () => {
        if (chosen) form.set({ [optionOf(flag)]: word });
        field.reveal();
        field.control.input.focus();
      };
      control = button(field.caption.label + (chosen ? `: ${chosen}` : ""), use, { class: "link" });
    } else control = withLabels(`--${flag}`);
    parts.push(text.slice(done, match.index), control);
    done = match.index + (command || chosen ? all : `--${flag}`).length;
  }
  return [...parts, text.slice(done)];
}
