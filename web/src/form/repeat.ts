// The controls that several views share.

import { trackRecords } from "../engine";
import { choice, slider } from "./controls";
import type { Form } from "./form";
import { spoken } from "./labels";

const SIZES = "0.1 0.25 0.5 0.75 1 1.25 1.5 2 2.5 3 4 5 7 10 20 50 100 inf".split(" ");
const REPRODUCIBILITIES = [..."0.5 0.6 0.7 0.75 0.8 0.85 0.9 0.93 0.95 0.97 0.99".split(" "), ""];

export const sizeSlider = slider("Slider for the size of the repeat", SIZES, "times");
export const SIZE_HINT = "As a multiple of the original study’s size";

export function sizeField(form: Form): HTMLElement {
  return form.option("relative_size", { hint: SIZE_HINT }, sizeSlider);
}

export function rangeField(form: Form): HTMLElement {
  const hint = "For the true value; an end may be blank";
  return form.option("range", { label: "Range of interest", hint });
}

export function trackField(form: Form): HTMLElement {
  const records = choice(trackRecords().map((name) => [name, spoken(name)]));
  return form.option("track", { hint: "Which real replications to go by" }, records);
}

export function reproducibilityField(form: Form): HTMLElement {
  const hint = "The chance that the study has no flaws";
  const control = slider("Slider for the reproducibility", REPRODUCIBILITIES);
  return form.option("impeccable", { hint }, control);
}

/** The four things that are most often asked about a result. */
export function questionFields(form: Form): HTMLElement[] {
  return [sizeField, rangeField, trackField, reproducibilityField].map((field) => field(form));
}
