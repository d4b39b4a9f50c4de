import { capitalised } from "../dom";

/** What options are called on the page, where their own names would not do. */
const LABELS: Record<string, string> = {
  alpha: "Significance level",
  add: "Columns to add",
  column: "Columns",
  cv: "Coefficient of variation",
  knapp_hartung: "Knapp–Hartung",
  dropout: "Drop-out",
  one_sided: "One-sided",
  grid: "Grid points",
  impeccable: "Reproducibility",
  interval: "Intervals",
  known_sd: "Known SD",
  models: "Every model",
  null: "Null value",
  relative_size: "Size of the repeat",
  sd: "SD",
  stricter_alpha: "Stricter level",
  track: "Track record",
};

/** Options that the page sets itself, or that mean nothing in a browser. */
export const LEFT_OUT = new Set(["explain", "protocol", "threads"]);

/** The options that are offered as a list. Rust still checks what is chosen. */
export const CHOICES: Record<string, string[]> = {
  contrast: ["difference", "risk-ratio", "odds-ratio", "standardised"],
  decimal: ["point", "comma"],
  estimator: ["reml", "dl"],
  format: ["csv", "tsv", "xlsx", "jsonl"],
  method: ["exact", "normal", "arcsine", "lakatos"],
  separator: ["comma", "semicolon", "tab", "bar", "space", "none"],
};

/** The choices that are not plain words. */
const SPELLINGS: Record<string, string> = {
  csv: "CSV",
  dl: "DerSimonian–Laird",
  jsonl: "JSON Lines",
  reml: "REML",
  standardised: "Standardised difference",
  tsv: "TSV",
  xlsx: "Excel",
};

export function spoken(name: string): string {
  return SPELLINGS[name] ?? capitalised(name.replace(/[_-]/g, " "));
}

export function labelOf(option: string): string {
  return LABELS[option] ?? spoken(option);
}
