// An answer: its words beside its figure, and the working beneath.

import { type Child, fill, h } from "./dom";
import { type Input, type Reply, type Words, ask } from "./engine";
import { FigurePane } from "./figure";
import type { Form } from "./form/form";
import { gist, layOut, leadLength } from "./report";
import { Copying, announce } from "./share";
import { type Supplement, supplementsOf } from "./supplement";
import type { Screen } from "./view";
import type { Refusal } from "./wasm";

/** How a view puts its question. */
export interface Question {
  /** The inputs, or nothing while there is nothing to ask about. */
  inputs(): Input[] | undefined;
  /** What is still needed, while there are no inputs. */
  lacking?(): string | undefined;
  /** Shows a refusal at the field that it concerns. */
  refuse(refusal: Refusal): void;
  /** Fields to show beside the figure, just beneath the main part of the answer. */
  controls?: HTMLElement;
  /** Whether the first table is a few probabilities, to be set large. */
  headline?: boolean;
  /** Links to what may be asked next. */
  onward?(): HTMLElement[];
}

export class AnswerPane<Answer = unknown> {
  readonly element: HTMLElement;
  readonly figure: FigurePane;
  words?: Words<Answer>;
  private readonly lead = h("div", { class: "report" });
  private readonly rest = h("div", { class: "report" });
  private readonly onward = h("p", { class: "onward" });
  private readonly supplements: Supplement[];
  private readonly wait = h("p", { class: "wait" });
  private readonly copying = new Copying();
  private reply?: Reply<Answer>;

  constructor(
    private readonly form: Form,
    private readonly question: Question,
  ) {
    this.figure = new FigurePane(form.command);
    this.element = h(
      "section",
      { class: "answer" },
      h("h2", { class: "unseen" }, "Answer"),
      h("div", { class: "lead" }, this.lead, this.wait),
      question.controls && h("div", { class: "controls" }, question.controls),
      this.figure.element,
      h("div", { class: "rest" }, this.rest, this.onward, this.copying.element),
    );
    this.supplements = supplementsOf(form);
  }

  /** What unfolds beneath the answer and its fields. */
  get folds(): HTMLElement[] {
    return this.supplements.map(({ element }) => element);
  }

  /** The screen on which this is the answer. */
  screen(...content: Child[]): Screen {
    const [update, redraw] = [() => this.update(), () => this.figure.draw()];
    return { form: this.form, content, update, redraw, close: () => this.reply?.free() };
  }

  update(): void {
    const { form, question } = this;
    form.accept();
    this.reply?.free();
    this.words = undefined;
    const inputs = question.inputs();
    if (!inputs) {
      this.withhold(question.lacking?.() ?? "The answer appears as you type.");
      return;
    }
    const request = { command: form.command, inputs, options: form.options() };
    const reply = (this.reply = ask<Answer>({ ...request, figure: true }));
    if (reply.outcome.error) {
      question.refuse(reply.outcome.error);
      this.withhold("The answer appears once the input can be read.");
      return;
    }
    this.words = reply.outcome;
    this.element.className = reply.hasFigure ? "answer drawn" : "answer";
    this.copying.offer(this.words.text, form);
    this.figure.show(reply);
    const { blocks } = this.words;
    const parts = layOut(blocks, form);
    fill(this.rest, ...parts.splice(leadLength(blocks)));
    fill(this.lead, ...parts);
    fill(this.onward, ...(question.onward?.() ?? []));
    if (question.headline) this.lead.querySelector("table")?.classList.add("headline");
    for (const supplement of this.supplements) supplement.show(request, blocks);
    announce(gist(blocks));
  }

  private withhold(reason: string): void {
    this.element.classList.add("waiting");
    this.wait.textContent = reason;
    for (const supplement of this.supplements) supplement.clear();
  }
}
