// The kinds of control.

import { h } from "../dom";
import { readNumber } from "../engine";
import type { Control, MakeControl } from "./field";

const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

function typed(input: HTMLInputElement | HTMLTextAreaElement, changed: (value: string) => void) {
  input.addEventListener("input", () => changed(input.value));
  return {
    input,
    show: (value: string) => (input.value = value),
    assume: (value: string) => (input.placeholder = value),
  } satisfies Control;
}

/** One line. Numbers are typed here too, because Rust reads `0,05` and `inf`. */
export function line(placeholder?: string): MakeControl {
  return (changed) => typed(h("input", { type: "text", placeholder, ...VERBATIM }), changed);
}

export function lines(rows: number, placeholder?: string): MakeControl {
  return (changed) => typed(h("textarea", { rows, placeholder, ...VERBATIM }), changed);
}

/** Whether a flag's value, which may come from a link, turns it on. */
export function isOn(value: string): boolean {
  return !/^(|no|false|off|0)$/i.test(value.trim());
}

export const flag: MakeControl = (changed) => {
  const input = h("input", { type: "checkbox" });
  input.addEventListener("change", () => changed(input.checked ? "yes" : ""));
  return { input, show: (value) => (input.checked = isOn(value)) };
};

/** One of `choices`, which pair a value with its label. Blank shows the first. */
export function choice(choices: [string, string][]): MakeControl {
  return (changed) => {
    const options = choices.map(([value, label]) => h("option", { value }, label));
    const input = h("select", {}, ...options);
    input.addEventListener("change", () => changed(input.value));
    const show = (value: string) => {
      // A link may hold another spelling, which must not pass for one of these.
      const known = !value || choices.some(([name]) => name === value);
      input.replaceChildren(...options, ...(known ? [] : [h("option", { value }, value)]));
      input.value = value || (choices[0]?.[0] ?? "");
    };
    return { input, show, choices: new Map(choices) };
  };
}

/** A slider over `stops`, beside a box that takes any other value. A blank stop leaves it unset. */
export function slider(label: string, stops: string[], unit = ""): MakeControl {
  return (changed) => {
    const heights = stops.map((stop) => valueOf(stop) ?? NaN);
    const track = h("input", { type: "range", min: 0, max: stops.length - 1, "aria-label": label });
    const box = line(stops.includes("") ? "off" : undefined)((value) => {
      follow();
      changed(value);
    });
    const input = box.input as HTMLInputElement;
    const follow = () => {
      const text = input.value || (stops.includes("") ? "" : input.placeholder);
      const value = valueOf(text);
      const place = value === undefined ? stops.indexOf(text) : nearest(heights, value);
      if (place < 0) return;
      track.valueAsNumber = place;
      track.style.setProperty("--share", `${(100 * place) / (stops.length - 1)}%`);
      track.setAttribute("aria-valuetext", text ? `${text} ${unit}`.trim() : "not set");
    };
    const show = (value: string) => {
      box.show(value);
      follow();
    };
    track.addEventListener("input", () => {
      show(stops[track.valueAsNumber] ?? "");
      changed(input.value);
    });
    const assume = (value: string) => {
      input.placeholder = value;
      follow();
    };
    return { input, body: h("div", { class: "slider" }, track, input), show, assume };
  };
}

function valueOf(text: string): number | undefined {
  const read = readNumber(text);
  return read.error ? undefined : read.value;
}

function nearest(heights: number[], value: number): number {
  const gaps = heights.map((height) =>
    height === value ? 0 : Math.abs(height - value) || Infinity,
  );
  return gaps.indexOf(Math.min(...gaps));
}

/** Two ends, either of which may be blank, as `LO..HI`. */
export const range: MakeControl = (changed) => {
  // `.5` after the two dots would make three.
  const end = ({ value }: HTMLInputElement) => value.trim().replace(/^\./, "0.").replace(/\.$/, "");
  const tell = () => changed(end(low) || end(high) ? `${end(low)}..${end(high)}` : "");
  const low = line("any")(tell).input as HTMLInputElement;
  const high = line("any")(tell).input as HTMLInputElement;
  high.setAttribute("aria-label", "Upper end of the range");
  const show = (value: string) => {
    const [first = "", ...rest] = value.split("..");
    [low.value, high.value] = [first, rest.join("..")];
  };
  const reword = (help: string) =>
    help.includes("..") ? "give the lower number first, and leave an open end blank" : help;
  const body = h("div", { class: "ends" }, low, h("span", {}, "to"), high);
  return { input: low, body, show, reword };
};
