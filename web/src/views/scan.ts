import sample from "../../../examples/abstract.txt";
import { fill, h } from "../dom";
import { type Reply, highlight } from "../engine";
import { FigurePane } from "../figure";
import { lines } from "../form/controls";
import { Form } from "../form/form";
import { sizeField, trackField } from "../form/repeat";
import { onwardLinks } from "../onward";
import { gist, layOut } from "../report";
import { Copying, announce } from "../share";
import { type View, card, grid } from "../view";
import type { Block } from "../wasm";

interface Entry {
  text: string;
  status: string;
  /** Llewelyn's and the track record's. */
  forecasts: string[];
  remarks: string[];
}

interface Marked {
  /** Plain text and entries by turns. */
  pieces: (string | Entry)[];
  legend: Block[];
  chosen: number | null;
  detail: Block[];
  /** The chosen result, spelled so that it can be assessed alone. */
  result: string | null;
}

/** The sample file has its lines broken for a terminal. */
const SAMPLE = { text: sample.trim().replace(/(?<!\n)\n(?!\n)/g, " ") };

export const scan: View = {
  id: "scan",
  tab: "Abstract",
  title: "Which of these results will replicate?",
  lede: "Paste an abstract or a whole paper, and see each result in it with its chance of being found again.",
  initial: SAMPLE,
  open(values) {
    const form = new Form(values, "scan");
    const box = form.add("text", { label: "Text" }, lines(6, "Paste an abstract"));
    const controls = grid(sizeField(form), trackField(form), form.option("alpha"));
    const [figure, copying] = [new FigurePane("result"), new Copying()];
    const [legend, detail] = [h("div", { class: "report" }), h("div", { class: "report" })];
    const passage = h("p", { class: "passage" });
    const more = h("p", { class: "onward" });
    const marked = h(
      "div",
      { class: "marked" },
      h("h2", { class: "unseen" }, "Answer"),
      legend,
      passage,
      copying.element,
    );
    const side = h("div", { class: "chosen" }, detail, more, figure.element);
    const result = card(h("section", { class: "beside" }, marked, side));
    let reply: Reply<Marked> | undefined;

    const choose = (index: number) => {
      form.set({ chosen: String(index) });
      passage.querySelector<HTMLElement>('[aria-pressed="true"]')?.focus();
      detail.scrollIntoView({ block: "nearest" });
      if (reply && !reply.outcome.error) announce(gist(reply.outcome.answer.detail));
    };
    const update = () => {
      form.accept();
      reply?.free();
      const [text, options] = [form.get("text"), form.options()];
      reply = highlight<Marked>(
        text,
        options,
        form.get("chosen") ? Number(form.get("chosen")) : undefined,
      );
      const { outcome } = reply;
      result.hidden = !text.trim() || outcome.error !== undefined;
      if (outcome.error) {
        form.refuse(outcome.error, "text");
        return;
      }
      const { answer } = outcome;
      const piece = (each: string | Entry, at: number) => {
        const index = (at - 1) / 2;
        return typeof each === "string"
          ? each
          : mark(each, index === answer.chosen, () => choose(index));
      };
      fill(passage, ...answer.pieces.map(piece));
      fill(legend, ...layOut(answer.legend));
      fill(detail, ...layOut(answer.detail, form));
      detail.querySelector("table")?.classList.add("headline");
      const alone = { ...form.values, result: answer.result ?? "" };
      fill(more, ...(answer.result ? onwardLinks(alone, "scan") : []));
      figure.show(reply);
      copying.offer(outcome.text, form);
      announce(gist(answer.legend));
    };
    return {
      form,
      content: [form.examples({ "A made-up trial": SAMPLE }), card(box, controls), result],
      extras: ["chosen"],
      update,
      redraw: () => figure.draw(),
      close: () => reply?.free(),
    };
  },
};

/** A real button could not break across lines with the text. */
function mark({ text, status, forecasts, remarks }: Entry, isChosen: boolean, choose: () => void) {
  const element = h(
    "span",
    { class: `found ${status}`, role: "button", tabindex: 0, "aria-pressed": String(isChosen) },
    h("mark", {}, text),
    ...forecasts.flatMap((forecast) => [" ", h("small", { class: "forecast" }, forecast)]),
    ...remarks.flatMap((remark) => [" ", h("small", { class: "remark" }, remark)]),
  );
  element.addEventListener("click", choose);
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    choose();
  });
  return element;
}
