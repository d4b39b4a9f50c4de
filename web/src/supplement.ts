// What a report gains when one of its flags is set, in a section that unfolds.

import { fill, fold, h } from "./dom";
import { type Request, ask } from "./engine";
import { isOn } from "./form/controls";
import type { Form } from "./form/form";
import { layOut } from "./report";
import type { Block } from "./wasm";

const TITLES = { explain: "How this was worked out", protocol: "A paragraph for your protocol" };

export function supplementsOf(form: Form): Supplement[] {
  const offered = Object.entries(TITLES).filter(([flag]) => form.declares(flag));
  return offered.map(([flag, title]) => new Supplement(form, flag, title));
}

export class Supplement {
  readonly element: HTMLDetailsElement;
  private readonly content = h("div", { class: "report" });

  constructor(
    private readonly form: Form,
    private readonly flag: string,
    title: string,
  ) {
    this.element = fold(title, this.content);
    this.element.addEventListener("toggle", () => {
      const { open } = this.element;
      if (open !== this.isWanted()) form.set({ [flag]: open ? "yes" : "" });
    });
  }

  /** Shows the blocks that the flag adds to `plain`, which is the report for `request`. */
  show(request: Request, plain: Block[]): void {
    this.clear();
    if (!this.isWanted()) return;
    const reply = ask({ ...request, options: { ...request.options, [this.flag]: true } });
    reply.free();
    if (reply.outcome.error) {
      this.form.refuse(reply.outcome.error);
      return;
    }
    const shown = new Set(plain.map((block) => JSON.stringify(block)));
    const gained = reply.outcome.blocks.filter((block) => !shown.has(JSON.stringify(block)));
    fill(this.content, ...layOut(gained, this.form));
  }

  clear(): void {
    this.element.open = this.isWanted();
    fill(this.content);
  }

  private isWanted(): boolean {
    return isOn(this.form.get(this.flag));
  }
}
