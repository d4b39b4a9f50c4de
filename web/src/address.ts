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
  const [view = "", ...query] = location.hash.slice(1).split("?");
  if (query.length === 0) return { view };
  return { view, values: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

/** The address, with every change so far. */
export function link(): string {
  if (unwritten) {
    const place = fitsInLink(unwritten) ? unwritten : { view: unwritten.view };
    history.replaceState(null, "", fragment(place));
    unwritten = undefined;
  }
  return location.href;
}

const writeSoon = afterPause(PAUSE_MS, link);

export function record(place: Place): void {
  unwritten = place;
  writeSoon();
}
