// A view's fields and their values. Options, their meanings and their choices come from Rust.

import { type Values, fragment, undoably } from "../address";
import { type Child, button, fill, fold, h } from "../dom";
import { type Option, type Options, optionsOf } from "../engine";
import { announce } from "../share";
import { forPage, withLabels } from "../terms";
import type { Refusal } from "../wasm";
import { choice, flag, isOn, line, lines, range } from "./controls";
import { type Caption, Field, type MakeControl, problem, sentences } from "./field";
import { CHOICES, LEFT_OUT, labelOf, spoken } from "./labels";

export class Form {
  /** Where a refusal that belongs to no field appears. */
  readonly problem = h("div", { class: "problem" });
  private readonly fields = new Map<string, Field>();
  private readonly listeners: (() => void)[] = [];
  private readonly declared: Option[];

  constructor(
    public values: Values,
    readonly command: string,
  ) {
    this.declared = optionsOf(command).filter(({ kind }) => kind !== "path");
  }

  declares(option: string): boolean {
    return this.declared.some(({ name }) => name === option);
  }

  get(name: string): string {
    return this.values[name] ?? "";
  }

  /** The values of these fields, once none is blank. */
  filled(...names: string[]): string[] | undefined {
    const values = names.map((name) => this.get(name));
    return values.every((value) => value.trim()) ? values : undefined;
  }

  field(name: string): Field | undefined {
    return this.fields.get(name);
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Sets some values, as if they had been typed. */
  set(values: Values): void {
    for (const [name, value] of Object.entries(values)) this.field(name)?.control.show(value);
    this.changed(values);
  }

  /** Replaces every value, in a step that Back undoes. */
  replace(values: Values): void {
    const before = { view: this.command, values: this.values };
    if (fragment(before) === fragment({ ...before, values })) return;
    const cleared = Object.keys(this.values).map((name) => [name, ""] as const);
    undoably(before, () => this.set({ ...Object.fromEntries(cleared), ...values }));
  }

  /** Forgets the values that nothing here would read, apart from `extras`, and names them. */
  dropUnknown(extras: string[] = []): string[] {
    const isKnown = (name: string) =>
      this.fields.has(name) || extras.includes(name) || (LEFT_OUT.has(name) && this.declares(name));
    const given = Object.entries(this.values);
    this.values = Object.fromEntries(given.filter(([name]) => isKnown(name)));
    return given.map(([name]) => name).filter((name) => !isKnown(name));
  }

  /** Shows what Rust uses for fields that are left blank. */
  assume(values: Record<string, string | number>): void {
    for (const [name, value] of Object.entries(values)) {
      if (!this.get(name) || this.declares(name)) this.field(name)?.control.assume?.(String(value));
    }
  }

  /** Adds a field that is not an option. */
  add(name: string, caption: Caption, make: MakeControl): HTMLElement {
    const control = make((value) => this.changed({ [name]: value }));
    const field = new Field(name, caption, control);
    control.show(this.get(name));
    this.fields.set(name, field);
    return field.element;
  }

  /** Adds the field for one of the command's options, with the default that its help names. */
  option(name: string, caption: Partial<Caption> = {}, make?: MakeControl): HTMLElement {
    const option = this.declared.find((each) => each.name === name);
    if (!option) throw new Error(`there is no option called ${name}`);
    const style = option.kind === "flag" ? "flag" : undefined;
    const [remark = "", unset] = / \(default ([^ )]+)\)/.exec(option.help) ?? [];
    const usual = {
      label: labelOf(name),
      hint: withLabels(forPage(option.help.replace(remark, ""))),
      style,
    };
    const element = this.add(name, { ...usual, ...caption }, make ?? controlFor(option));
    if (unset) this.assume({ [name]: unset });
    return element;
  }

  /** Options in a fold, which opens when one of them is set and names them while it is shut. */
  folded(title: string, names: string[]): HTMLElement {
    const element = fold(title, h("div", { class: "grid" }, ...names.map((n) => this.option(n))));
    const inForce = h("span", { class: "in-force" });
    element.firstElementChild?.append(inForce);
    const follow = () => {
      const labels = names.filter((name) => this.get(name)).map(labelOf);
      const text = labels.length > 0 ? `Set: ${labels.join(", ")}` : "";
      element.open ||= text !== "" && text !== inForce.textContent;
      inForce.textContent = text;
    };
    follow();
    this.onChange(follow);
    return element;
  }

  /** Every option that has no field yet. */
  remainingOptions(except: string[] = []): Child {
    const names = this.declared
      .map(({ name }) => name)
      .filter((name) => !this.fields.has(name) && !LEFT_OUT.has(name) && !except.includes(name));
    return names.length > 0 && this.folded("More options", names);
  }

  /** Buttons that each replace every value. */
  examples(examples: Record<string, Values>): HTMLElement {
    const chips = Object.entries(examples).map(([label, values]) =>
      button(label, () => this.replace(values), { class: "chip" }),
    );
    const group = { class: "examples", role: "group", "aria-label": "Examples" };
    return h("div", group, h("span", { "aria-hidden": "true" }, "Try"), ...chips);
  }

  /** The options that are set and on show, as they were typed. */
  options(): Options {
    const isShown = (name: string) => this.field(name)?.element.hidden === false;
    const given = this.declared.filter(({ name }) => isShown(name) && this.get(name).trim());
    const read = ({ name, kind, many }: Option): [string, Options[string]] => {
      const value = this.get(name).trim();
      if (kind === "flag") return [name, isOn(value)];
      return [name, many ? linesOf(kind === "text" ? value : ungrouped(value)) : value];
    };
    return Object.fromEntries(given.map(read));
  }

  /** Shows a refusal at the option that it names, or else at the field `otherwise`. */
  refuse(refusal: Refusal, otherwise = ""): void {
    const name = refusal.field && this.field(refusal.field) ? refusal.field : otherwise;
    const field = this.field(name);
    if (field?.element.hidden === false)
      field.refuse(refusal, name === otherwise ? this.get(name) : "", this);
    else fill(this.problem, ...problem(refusal, "", this));
    announce(
      [field?.caption.label, ...sentences(refusal).map(withLabels)].filter(Boolean).join(". "),
    );
  }

  accept(): void {
    for (const field of this.fields.values()) field.accept();
    fill(this.problem);
  }

  private changed(values: Values): void {
    this.values = { ...this.values, ...values };
    for (const listener of this.listeners) listener();
  }
}

export function linesOf(text: string): string[] {
  return text.split("\n").filter((each) => each.trim());
}

/** Commas part a list of sizes, but not in `1,200` or `12,000`, which no list could hold. */
function ungrouped(sizes: string): string {
  return sizes.replace(/(?<=(?<![\d.])\d),(?=\d{3}\b)|(?<=\d),(?=0\d\d\b)/g, "");
}

function controlFor({ name, kind, many }: Option): MakeControl {
  if (kind === "flag") return flag;
  if (kind === "range") return range;
  if (many && kind === "text") return lines(1, "One on each line");
  const choices = CHOICES[name]?.map((each): [string, string] => [each, spoken(each)]);
  return choices ? choice([["", "Default"], ...choices]) : line();
}
