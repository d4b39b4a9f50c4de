// A labelled control with its hint, and the place where its errors appear.

import { type Child, capitalised, fill, h } from "../dom";
import { forPage, withControls } from "../terms";
import type { Refusal, Span } from "../wasm";
import type { Form } from "./form";

/** Something that the user sets. Its value is text, as it stands in the address. */
export interface Control {
  /** What the label names and an error marks. */
  input: HTMLElement;
  /** Everything that is shown, where that is more than `input`. */
  body?: HTMLElement;
  show(value: string): void;
  /** Shows the value that Rust uses while the control is blank. */
  assume?(value: string): void;
  /** The values that it can take, with their labels. */
  choices?: Map<string, string>;
  /** Puts Rust's help in its own terms, where it is not typed as a flag's value is. */
  reword?(help: string): string;
}

export type MakeControl = (changed: (value: string) => void) => Control;

export interface Caption {
  label: string;
  hint?: string;
  /** A class for the layout. */
  style?: string;
}

const CONTEXT = 28;

export class Field {
  readonly element: HTMLElement;
  private readonly problem: HTMLElement;

  constructor(
    name: string,
    readonly caption: Caption,
    readonly control: Control,
  ) {
    const { label, hint, style = "" } = caption;
    const { input, body = input } = control;
    input.id = `field-${name}`;
    input.setAttribute("aria-describedby", `problem-${name}${hint ? ` hint-${name}` : ""}`);
    this.problem = h("div", { class: "problem", id: `problem-${name}` });
    this.element = h(
      "div",
      { class: `field ${style}` },
      h("label", { for: input.id }, label),
      body,
      this.problem,
      hint && h("p", { class: "hint", id: `hint-${name}` }, hint),
    );
  }

  /** Shows why `value` was refused. */
  refuse(refusal: Refusal, value: string, form?: Form): void {
    const help = this.control.reword?.(refusal.help ?? "") ?? refusal.help;
    this.control.input.setAttribute("aria-invalid", "true");
    fill(this.problem, ...problem({ ...refusal, help }, value, form));
    this.reveal();
  }

  /** Adds ways out to the refusal on show. */
  offer(...ways: Child[]): void {
    this.problem.append(h("div", { class: "actions" }, ...ways));
  }

  accept(): void {
    if (!this.problem.hasChildNodes()) return;
    this.control.input.removeAttribute("aria-invalid");
    fill(this.problem);
  }

  /** Unfolds whatever hides it. */
  reveal(): void {
    const fold = this.element.closest("details");
    if (fold) fold.open = true;
  }
}

export function sentences({ message, help }: Refusal): string[] {
  // A command keeps its small letter, to be known by.
  const sentence = (text: string) => (text.startsWith("repliq") ? text : capitalised(text));
  return [message, help ?? ""].filter(Boolean).map(forPage).map(sentence);
}

export function problem(refusal: Refusal, value = "", form?: Form): Child[] {
  const [cause = [], help] = sentences(refusal).map((text) => withControls(text, form));
  return [
    h("strong", {}, ...cause),
    refusal.span && value && excerpt(value, refusal.span),
    help && h("span", {}, ...help),
  ];
}

/** The text before, in and after a span of its UTF-8. */
export function around(text: string, { start, end }: Span): [string, string, string] {
  const bytes = new TextEncoder().encode(text);
  const part = (from: number, to?: number) => new TextDecoder().decode(bytes.subarray(from, to));
  return [part(0, start), part(start, end), part(end)];
}

function excerpt(text: string, span: Span): Child {
  const [before, fault, after] = around(text, span);
  if (!fault || fault.trim() === text.trim()) return undefined;
  return h(
    "code",
    { class: "excerpt" },
    before.length > CONTEXT ? `…${before.slice(-CONTEXT)}` : before,
    h("mark", {}, fault),
    after.length > CONTEXT ? `${after.slice(0, CONTEXT)}…` : after,
  );
}
