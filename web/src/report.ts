// Lays out the blocks of a report.

import { type Child, h } from "./dom";
import type { Form } from "./form/form";
import { withControls } from "./terms";
import type { Block } from "./wasm";

/** A cell with more than this is prose, not a figure. */
const LONGEST_FIGURE = 24;

export function layOut(blocks: Block[], form?: Form): HTMLElement[] {
  return blocks.map((block) => {
    switch (block.kind) {
      case "table":
        return table(block.content.header, block.content.rows);
      case "heading":
        return h("h3", {}, block.content);
      case "formula":
        return h("p", { class: "formula" }, block.content);
      default:
        return h("p", { class: block.kind }, ...withControls(block.content, form));
    }
  });
}

/** How many blocks make the main part of a report: up to its first table, with the small print. */
export function leadLength(blocks: Block[]): number {
  const first = blocks.findIndex(({ kind }) => kind === "table");
  const next = blocks.findIndex(
    ({ kind }, at) => at > first && kind !== "footnote" && kind !== "note",
  );
  return first < 0 || next < 0 ? blocks.length : next;
}

/** The start of a report, up to its first table, as it would be read aloud. */
export function gist(blocks: Block[]): string {
  const end = blocks.findIndex(({ kind }) => kind === "table");
  const say = (block: Block) => {
    if (block.kind !== "table") return block.content;
    const { header, rows } = block.content;
    const cell = (text: string, column: number) => text && `${header[column] ?? ""} ${text}`.trim();
    return rows.map((row) => row.map(cell).filter(Boolean).join(", ")).join(". ");
  };
  return blocks
    .slice(0, Math.max(end, 0) + 1)
    .map(say)
    .join(". ");
}

function table(header: string[], rows: string[][]): HTMLElement {
  const isProse = (column: number) =>
    rows.some((row) => (row[column]?.length ?? 0) > LONGEST_FIGURE);
  const kinds = (rows[0] ?? header).map((_, column) =>
    column === 0 ? undefined : isProse(column) ? "prose" : "figure",
  );
  const title = (text: string, column: number) =>
    text ? h("th", { scope: "col", class: kinds[column] }, ...breakable(text)) : h("td");
  const cell = (text: string, column: number) => {
    if (column === 0 && text) return h("th", { scope: "row" }, text);
    return h("td", { class: kinds[column], "data-column": header[column] }, ...figure(text));
  };
  const element = h(
    "table",
    {},
    header.length > 0 && h("thead", {}, h("tr", {}, ...header.map(title))),
    h("tbody", {}, ...rows.map((row) => h("tr", {}, ...row.map(cell)))),
  );
  // A table may be wider than a phone, and the keyboard must be able to scroll it.
  const label = header.filter(Boolean).join(", ") || "Table";
  return h("div", { class: "table", tabindex: 0, role: "group", "aria-label": label }, element);
}

/** Lets a column's name break after its underscores. */
function breakable(name: string): Child[] {
  return name.split(/(?<=_)/).flatMap((part, at) => [at > 0 && h("wbr"), part]);
}

/** A percentage gets a bar of that length, and the words of a bound are set small. */
function figure(text: string): Child[] {
  const [, words, printed, percent] = /^([a-z ]+ )?([<>]?([\d.]+)%)$/.exec(text) ?? [];
  if (!printed || !percent) return [/^[\d,]+$/.test(text) ? h("b", {}, text) : text];
  const bar = h("span", { class: words ? "bar bound" : "bar" });
  bar.style.setProperty("--share", `${percent}%`);
  return [words && h("small", {}, words), h("b", {}, printed), bar];
}
