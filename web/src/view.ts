import { type Values, fragment } from "./address";
import { type Child, h } from "./dom";
import type { Form } from "./form/form";

/** One of the page's tools. */
export interface View {
  /** Its name in the address. */
  id: string;
  /** Views with the same tab are offered side by side within it, by their `name`. */
  tab: string;
  name?: string;
  title: string;
  lede: string;
  /** What its fields hold when it is first opened. */
  initial: Values;
  /** The view whose result it takes up instead, once the user has given one there. */
  follows?: string;
  open(values: Values): Screen;
}

/** A view that is open. */
export interface Screen {
  form: Form;
  content: Child[];
  /** The names of any values that it keeps without a field. */
  extras?: string[];
  /** Answers what the form now holds. */
  update(): void;
  /** Draws again, for a new width. */
  redraw?(): void;
  close?(): void;
}

export function linkTo(view: View, label: string, isCurrent: boolean): HTMLElement {
  return h("a", { href: fragment({ view: view.id }), "aria-current": isCurrent && "page" }, label);
}

export function card(...children: Child[]): HTMLElement {
  return h("div", { class: "card" }, ...children);
}

export function grid(...children: Child[]): HTMLElement {
  return h("div", { class: "grid" }, ...children);
}
