// Plain fields for those who have numbers and no sentence. They write the sentence into the box.

import { fill, fold, h } from "../dom";
import { readNumber } from "../engine";
import type { Refusal } from "../wasm";
import { choice, line } from "./controls";
import { Field, around } from "./field";
import type { Form } from "./form";

/** Each kind of result, with a `{label}` for each of its numbers. */
const SENTENCES: Record<string, string> = {
  "Ratio with its interval": "{Ratio} {Estimate}, {Level in %}% CI {Lower limit} to {Upper limit}",
  "Difference with its interval":
    "difference {Estimate}, {Level in %}% CI {Lower limit} to {Upper limit}",
  "Estimate with its SE": "estimate {Estimate}, SE {Standard error}",
  "P value": "{Sides} P = {P value}",
  "Events in two groups":
    "{Events, first} of {Total, first} vs {Events, second} of {Total, second}",
  "Events in one group": "{Events} of {Total}",
  "Means of two groups":
    "mean {Mean, first}, SD {SD, first}, n = {Size, first} vs " +
    "mean {Mean, second}, SD {SD, second}, n = {Size, second}",
  "One mean, or paired data": "mean {Mean}, SD {SD}, n = {Size}",
  Correlation: "r = {r}, n = {Size}",
  "t test": "t = {t}, df = {Degrees of freedom}",
  "z test": "z = {z}",
};

const WORDS: Record<string, string[]> = {
  Ratio: ["hazard ratio", "odds ratio", "risk ratio", "rate ratio"],
  Sides: ["two-sided", "one-sided"],
};

/** The numbers in which a comma marks thousands. */
const COUNT = /^(Events|Total|Size)/;

export class NumberFields {
  readonly element: HTMLDetailsElement;
  private readonly grid = h("div", { class: "grid narrow" });
  private readonly values = new Map([["Level in %", "95"]]);
  private fields = new Map<string, Field>();
  private parts: string[] = [];
  /** The sentence as last written, in pieces: fixed text and values by turns. */
  private written: string[] = [];

  /** The sentence goes to the field `target` of `form`. */
  constructor(
    private readonly form: Form,
    private readonly target: string,
  ) {
    const kinds = Object.keys(SENTENCES);
    const control = choice(kinds.map((kind) => [kind, kind]))((kind) => layOut(kind));
    const kindField = new Field(
      "kind-of-result",
      { label: "What you have", style: "wide" },
      control,
    );
    const layOut = (kind = "") => {
      this.parts = (SENTENCES[kind] ?? "").split(/[{}]/);
      const labels = this.parts.filter((_, index) => index % 2 === 1);
      for (const field of this.fields.values()) field.element.remove();
      this.fields = new Map(labels.map((label) => [label, this.fieldFor(label)]));
      this.grid.append(...[...this.fields.values()].map(({ element }) => element));
      if (this.written.length > 0) this.write();
    };
    fill(this.grid, kindField.element);
    layOut(kinds[0]);
    this.element = fold("Enter numbers instead", this.grid);
  }

  /** What to ask for, while some of the numbers are given and others are blank. */
  lacking(): string | undefined {
    const blank = [...this.fields.keys()].filter((label) => !this.values.get(label));
    if (!this.element.open || this.written.length === 0 || blank.length === 0) return undefined;
    return `Still needed: ${blank.join("; ")}.`;
  }

  /** Shows a refusal at the number that it concerns, and says whether there is one. */
  refuse(refusal: Refusal): boolean {
    const sentence = this.written.join("");
    if (!refusal.span || refusal.field || sentence !== this.form.get(this.target)) return false;
    const [before, fault] = around(sentence, refusal.span);
    const ends = this.written.map((_, index) => this.written.slice(0, index + 1).join("").length);
    const last = ends.findIndex((end) => end >= before.length + fault.length);
    const field = last % 2 === 1 ? this.fields.get(this.parts[last] ?? "") : undefined;
    field?.refuse(refusal, "");
    return field !== undefined;
  }

  private fieldFor(label: string): Field {
    const words = WORDS[label];
    const make = words ? choice(words.map((word) => [word, word])) : line();
    const control = make((value) => {
      this.values.set(label, value.trim().replace(label.endsWith("%") ? /\s*%$/ : "", ""));
      this.write();
    });
    if (words && !this.values.has(label)) this.values.set(label, words[0] ?? "");
    control.show(this.values.get(label) ?? "");
    return new Field(`number-${label.replace(/\W+/g, "-")}`, { label }, control);
  }

  private write(): void {
    let isComplete = true;
    for (const [label, field] of this.fields) {
      const value = this.values.get(label) ?? "";
      const isNumber = value !== "" && !WORDS[label];
      const refusal = isNumber && readNumber(withoutBound(value), COUNT.test(label)).error;
      if (refusal) field.refuse(refusal, "");
      else field.accept();
      isComplete &&= value !== "" && !refusal;
    }
    const filled = (part: string, index: number) =>
      index % 2 ? (this.values.get(part) ?? "") : part;
    this.written = this.parts.map(filled);
    this.form.set({ [this.target]: isComplete ? this.written.join("") : "" });
  }
}

/** `<0.001` is a fair entry; whether a bound makes sense there is for Rust to say. */
function withoutBound(value: string): string {
  return value.replace(/^[<>≤≥]\s*/, "");
}
