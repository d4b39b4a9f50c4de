// A view's fields and their values. Options, their meanings and their choices come from Rust.

import type { Values } from "../address";
import { type Child, button, fill, fold, h } from "../dom";
import { type Option, type Options, optionsOf } from "../engine";
import { announce } from "../share";
import { withLabels } from "../terms";
import type { Refusal } from "../wasm";
import { choice, flag, line, lines, range } from "./controls";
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
    readonly command = "",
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
      hint: withLabels(option.help.replace(remark, "").replace(/,? or a file.*/, "")),
      style,
    };
    const element = this.add(name, { ...usual, ...caption }, make ?? controlFor(option));
    if (unset) this.assume({ [name]: unset });
    return element;
  }

  /** Every option that has no field yet, folded away unless one is set. */
  remainingOptions(except: string[] = []): Child {
    const names = this.declared
      .map(({ name }) => name)
      .filter((name) => !this.fields.has(name) && !LEFT_OUT.has(name) && !except.includes(name));
    if (names.length === 0) return undefined;
    const grid = h("div", { class: "grid" }, ...names.map((name) => this.option(name)));
    const element = fold("More options", grid);
    element.open = names.some((name) => this.get(name));
    return element;
  }

  /** Buttons that each replace every value. */
  examples(examples: Record<string, Values>): HTMLElement {
    const chips = Object.entries(examples).map(([label, values]) => {
      const use = () => {
        const cleared = Object.keys(this.values).map((name) => [name, ""] as const);
        this.set({ ...Object.fromEntries(cleared), ...values });
      };
      return button(label, use, { class: "chip" });
    });
    const group = { class: "examples", role: "group", "aria-label": "Examples" };
    return h("div", group, h("span", { "aria-hidden": "true" }, "Try"), ...chips);
  }

  /** The options that are set and on show, as they were typed. */
  options(): Options {
    const isShown = (name: string) => this.field(name)?.element.hidden === false;
    const given = this.declared.filter(({ name }) => isShown(name) && this.get(name).trim());
    const read = ({ name, kind, many }: Option) => {
      const value = this.get(name).trim();
      return [name, kind === "flag" || (many ? linesOf(value) : value)] as const;
    };
    return Object.fromEntries(given.map(read));
  }

  /** Shows a refusal at the option that it names, or else at the field `otherwise`. */
  refuse(refusal: Refusal, otherwise = ""): void {
    const name = refusal.field && this.field(refusal.field) ? refusal.field : otherwise;
    const field = this.field(name);
    if (field?.element.hidden === false)
      field.refuse(refusal, name === otherwise ? this.get(name) : "");
    else fill(this.problem, ...problem(refusal));
    announce([field?.caption.label, ...sentences(refusal)].filter(Boolean).join(". "));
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

function controlFor({ name, kind, many }: Option): MakeControl {
  if (kind === "flag") return flag;
  if (kind === "range") return range;
  if (many && kind === "text") return lines(1, "One on each line");
  const choices = CHOICES[name]?.map((each): [string, string] => [each, spoken(each)]);
  return choices ? choice([["", "Default"], ...choices]) : line();
}
