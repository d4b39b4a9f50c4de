// A case for `weigh` as a table of boxes: a row for each explanation, a column for each finding.
// It reads and writes the case's TOML, which is what Rust is given and what a link holds.

import { parse, stringify } from "smol-toml";

import { button, fill, h } from "../dom";
import { line, lines } from "./controls";

type Written = string | number | undefined;

interface Case {
  lead?: Written;
  unlisted?: Written;
  study?: Record<string, Written>;
  explanation: { name: string; probability?: Written }[];
  finding: { name: string; given: Record<string, Written> }[];
}

/** The labels of a study's parts, each of which gets a box if the case has it. */
const STUDY = {
  result: "The study’s result",
  range: "Its range of interest, as LO..HI",
  null: "Its null value",
  probability: "Probability that its result holds",
};

/** A row. Its cells are kept by position, so that it can be renamed. */
interface Rival {
  name: string;
  probability?: Written;
  given: Written[];
}

export class CaseTable {
  readonly element = h("div", { class: "case" });
  private text?: string;
  private whole: Case = { explanation: [], finding: [] };
  private findings: string[] = [];
  private rivals: Rival[] = [];
  /** The rival that stands for the study's failing to replicate. */
  private chance?: Rival;

  constructor(private readonly changed: (text: string) => void) {}

  /** Shows a case, or hides itself if it has no place for some part of it. */
  show(text: string): void {
    if (text === this.text) return;
    this.text = text;
    try {
      this.read(text);
      this.layOut();
      this.element.hidden = false;
    } catch {
      this.element.hidden = true;
    }
  }

  /** What to ask for, while an explanation has no probability. */
  lacking(): string | undefined {
    const blank = this.element.hidden
      ? undefined
      : this.rivals.find((row) => row.probability === "");
    return blank && `Still needed: the probability of “${blank.name}” before the findings.`;
  }

  private read(text: string): void {
    this.whole = { explanation: [], finding: [], ...parse(text) };
    const { explanation, finding, study } = this.whole;
    const row = (name: string) => ({ name, given: finding.map(({ given }) => given[name]) });
    this.findings = finding.map(({ name }) => name);
    this.rivals = explanation.map((each) => ({ ...each, ...row(each.name) }));
    this.chance = study?.otherwise === undefined ? undefined : row(String(study.otherwise));
    const names = new Set(this.rows().map(({ name }) => name));
    const isPlaced = finding.every(({ given }) =>
      Object.keys(given).every((key) => names.has(key)),
    );
    if (!isPlaced || this.rivals.length === 0) throw new Error("only the text can show this case");
  }

  private rows(): Rival[] {
    return this.chance ? [...this.rivals, this.chance] : this.rivals;
  }

  private write(): void {
    const { study } = this.whole;
    const explanation = this.rivals.map(({ name, probability }) => ({ name, probability }));
    const finding = this.findings.map((name, column) => ({
      name,
      given: Object.fromEntries(this.rows().map((row) => [row.name, row.given[column]])),
    }));
    if (study && this.chance) study.otherwise = this.chance.name;
    this.text = stringify({ ...this.whole, explanation, finding });
    this.changed(this.text);
  }

  /** A box that passes what is typed to `keep`, with nothing for a blank. */
  private box(label: string, value: Written, keep: (value?: string) => void, make = line()) {
    const control = make((typed) => {
      keep(typed.trim() || undefined);
      this.write();
    });
    control.show(String(value ?? ""));
    control.input.setAttribute("aria-label", label);
    return control.input;
  }

  private action(label: string, change: () => void, sign = label): HTMLElement {
    const act = () => {
      change();
      this.layOut();
      this.write();
      const again = this.element.querySelector<HTMLElement>(`[aria-label="${label}"]`);
      (again ?? this.element.querySelector("input"))?.focus();
    };
    return button(sign, act, { class: sign === label ? "quiet" : "remove", "aria-label": label });
  }

  private layOut(): void {
    const { whole, rivals, findings } = this;
    const { study } = whole;
    const labelled = (
      label: string,
      value: Written,
      keep: (value?: string) => void,
      make = line(),
    ) => h("label", { class: "field" }, label, this.box(label, value, keep, make));
    const titles = findings.map((name, column) => this.title(name, column));
    const table = h(
      "table",
      {},
      h(
        "thead",
        {},
        h("tr", {}, h("th", {}, "Explanation"), h("th", {}, "Before the findings"), ...titles),
      ),
      h("tbody", {}, ...this.rows().map((row, index) => this.row(row, index))),
    );
    fill(
      this.element,
      h(
        "div",
        { class: "grid" },
        labelled("What is to be explained", whole.lead, (text) => (whole.lead = text), lines(1)),
        ...Object.entries(STUDY).map(
          ([key, label]) =>
            study &&
            key in study &&
            labelled(label, study[key], (text = "") => (study[key] = text)),
        ),
        labelled(
          "Probability of something unlisted",
          whole.unlisted,
          (text) => (whole.unlisted = text),
        ),
      ),
      h("div", { class: "table" }, table),
      h(
        "p",
        { class: "hint" },
        "Under each finding, give its probability if that row is the explanation; leave blank what you do not know. The examples’ numbers are invented.",
      ),
      h(
        "div",
        { class: "actions" },
        this.action("Add an explanation", () =>
          rivals.push({ name: `Explanation ${rivals.length + 1}`, probability: "", given: [] }),
        ),
        this.action("Add a finding", () => findings.push(`Finding ${findings.length + 1}`)),
      ),
    );
  }

  private title(name: string, column: number): HTMLElement {
    const remove = () => {
      for (const cells of [this.findings, ...this.rows().map(({ given }) => given)])
        cells.splice(column, 1);
    };
    const box = this.box(
      `Finding ${column + 1}`,
      name,
      (text = "") => (this.findings[column] = text),
      lines(2),
    );
    const content = h("div", {}, box, this.action(`Remove finding ${column + 1}`, remove, "×"));
    return h("td", { "data-label": `Finding ${column + 1}` }, content);
  }

  private row(rival: Rival, index: number): HTMLElement {
    const [label, isListed] = [`explanation ${index + 1}`, rival !== this.chance];
    const name = this.box(`Name of ${label}`, rival.name, (text = "") => (rival.name = text));
    const remove =
      isListed && this.action(`Remove ${label}`, () => this.rivals.splice(index, 1), "×");
    const before = isListed
      ? this.box(
          `Probability of ${label}`,
          rival.probability,
          (text = "") => (rival.probability = text),
        )
      : h("span", { class: "hint" }, "from the study");
    const cell = (_: string, column: number) =>
      h(
        "td",
        { "data-label": `Finding ${column + 1}` },
        this.box(
          `Finding ${column + 1} under ${label}`,
          rival.given[column],
          (text) => (rival.given[column] = text),
        ),
      );
    return h(
      "tr",
      {},
      h("td", {}, h("div", {}, name, remove)),
      h("td", { "data-label": "Before" }, before),
      ...this.findings.map(cell),
    );
  }
}
