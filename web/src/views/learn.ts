import { fragment } from "../address";
import { button, fill, h } from "../dom";
import { type Reply, teach } from "../engine";
import { FigurePane } from "../figure";
import { slider } from "../form/controls";
import { Form } from "../form/form";
import { SIZE_HINT, sizeSlider } from "../form/repeat";
import { layOut } from "../report";
import { announce } from "../share";
import { type View, card, grid } from "../view";

interface Step {
  /** The short name of every step. */
  names: string[];
  number: number;
  title: string;
  figure: string;
  meaning: string;
  settings: Record<string, string>;
  /** The study, as a result to assess. */
  assess: Record<string, string>;
}

const MEANS = "0.25 0.5 0.75 1 1.25 1.5 1.75 1.96 2.25 2.5 2.8 3 3.5 4 5".split(" ");
const PATIENTS = "10 25 50 75 100 150 200 300 400 600 1000".split(" ");

export const learn: View = {
  id: "learn",
  tab: "Learn",
  title: "From 58 patients in 100 to replication",
  lede: "One small trial, and five steps. Move the sliders at any point: the words and the figure follow.",
  initial: {},
  open(values) {
    const form = new Form(values, "learn");
    const figure = new FigurePane("lesson");
    const steps = h("ol", { class: "steps" });
    const title = h("h2", { tabindex: -1 });
    const text = h("div", { class: "report" });
    const moves = h("div", { class: "actions moves" });
    const words = h("div", { class: "lead lesson" }, title, text);
    const answer = h(
      "section",
      { class: "answer drawn" },
      words,
      figure.element,
      h("div", { class: "rest" }, moves),
    );
    const controls = grid(
      form.add(
        "mean",
        { label: "Mean fall in blood pressure", hint: "In mmHg" },
        slider("Slider for the mean", MEANS, "mmHg"),
      ),
      form.add(
        "patients",
        { label: "Patients", hint: "In the first trial" },
        slider("Slider for the patients", PATIENTS),
      ),
      form.add("relative_size", { label: "Size of the repeat", hint: SIZE_HINT }, sizeSlider),
    );
    let reply: Reply<Step> | undefined;

    const go = (number: number) => () => {
      form.set({ step: String(number) });
      title.focus();
    };
    const showMoves = ({ names, number, assess }: Step) => {
      const item = (name: string, index: number) =>
        h(
          "li",
          {},
          button(name, go(index + 1), { "aria-current": index + 1 === number && "step" }),
        );
      fill(steps, ...names.map(item));
      const href = fragment({ view: "assess", values: assess });
      fill(
        moves,
        number < names.length
          ? button("Next", go(number + 1), { class: "primary" })
          : h("a", { class: "button", href }, "Assess this trial, or your own"),
        number > 1 && button("Back", go(number - 1)),
      );
    };
    const update = () => {
      form.accept();
      reply?.free();
      reply = teach<Step>(form.values);
      answer.classList.toggle("waiting", reply.outcome.error !== undefined);
      if (reply.outcome.error) {
        form.refuse(reply.outcome.error);
        return;
      }
      const { answer: step, blocks } = reply.outcome;
      title.textContent = step.title;
      const headline = h("p", { class: "statement" }, h("b", {}, step.figure), " ", step.meaning);
      fill(text, headline, ...layOut(blocks));
      showMoves(step);
      figure.show(reply);
      form.assume(step.settings);
      announce(`${step.figure} ${step.meaning}`);
    };
    return {
      form,
      content: [card(steps, answer, h("div", { class: "ruled" }, controls), form.problem)],
      extras: ["step"],
      update,
      redraw: () => figure.draw(),
      close: () => reply?.free(),
    };
  },
};
