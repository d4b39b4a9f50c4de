// The state lives in the address's fragment, `#view?name=value`, which browsers send to no server.

import { afterPause } from "./dom";

export type Values = Record<string, string>;

export interface Place {
  view: string;
  /** Absent where the address names only a view. */
  values?: Values;
}

/** Longer addresses are cut short by mail programs and some browsers. */
const LONGEST_FRAGMENT = 60_000;
/** Safari refuses more than a few changes of address a second. */
const PAUSE_MS = 350;

export function fragment({ view, values }: Place): string {
  if (!values) return `#${view}`;
  const given = Object.entries(values).filter(([, value]) => value !== "");
  return `#${view}?${new URLSearchParams(given).toString()}`;
}

export function fitsInLink(place: Place): boolean {
  return fragment(place).length <= LONGEST_FRAGMENT;
}

let unwritten: Place | undefined;

/** The place that the address names now. Changes not yet written belong to an earlier address. */
export function arrive(): Place {
  unwritten = undefined;
  const [name = "", ...query] = location.hash.slice(1).split("?");
  const view = asName(name);
  if (query.length === 0) return { view, values: (history.state as Values | null) ?? undefined };
  const given = [...new URLSearchParams(query.join("?"))];
  return { view, values: Object.fromEntries(given.map(([key, value]) => [asName(key), value])) };
}

/** A view's or an option's name, which may be spelled as on the command line. */
export function asName(text: string): string {
  return text.toLowerCase().replace(/^--/, "").replace(/[- ]/g, "_");
}

/** The address, with every change so far. What is too long for it stays in the tab's history. */
export function link(): string {
  if (unwritten) {
    if (fitsInLink(unwritten)) history.replaceState(null, "", fragment(unwritten));
    else history.replaceState(unwritten.values, "", fragment({ view: unwritten.view }));
    unwritten = undefined;
  }
  return location.href;
}

/** Makes a change that replaces what was typed, so that Back returns to `before`. */
export function undoably(before: Place, change: () => void): void {
  unwritten = before;
  history.pushState(null, "", link());
  change();
  link();
}

const writeSoon = afterPause(PAUSE_MS, link);

export function record(place: Place): void {
  unwritten = place;
  writeSoon();
}
