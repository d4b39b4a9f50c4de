import { AnswerPane } from "../answer";
import { h } from "../dom";
import { choice, line, slider } from "../form/controls";
import { Form } from "../form/form";
import { trackField } from "../form/repeat";
import { onwardLinks, refuseResult } from "../onward";
import { type View, card, grid } from "../view";

const TARGETS = "0.5 0.6 0.7 0.75 0.8 0.85 0.9 0.95 0.99".split(" ");

/** The fields that only some designs have, in the order that they are shown. */
const PARTICULAR = ["effect", "sd", "control", "treated", "event_rate", "allocation"];

/** Each design's name, the fields that belong to it, and what its effect is. */
const DESIGNS: Record<string, [string, string[], string?]> = {
  parallel: ["Two parallel groups", ["effect", "sd", "allocation"], "Mean difference"],
  crossover: ["Cross-over, or pairs", ["effect", "sd"], "Mean difference"],
  "one-sample": ["One sample", ["effect", "sd"], "Mean"],
  "two-proportions": ["Two proportions", ["control", "treated", "allocation"]],
  proportion: ["One proportion", ["effect"], "Proportion"],
  survival: ["Time to an event", ["effect", "event_rate", "allocation"], "Hazard ratio"],
  correlation: ["Correlation", ["effect"], "Correlation"],
};

/** The values that mean the same in every design. The rest go when the design changes. */
const COMMON = ["design", "target", "alpha", "one_sided", "dropout", "protocol"];

const STUDIES = {
  "Two groups": { design: "parallel", effect: "5", sd: "10" },
  "The paper’s cross-over": { design: "crossover", effect: "1.96", sd: "10", known_sd: "yes" },
  "Non-inferiority": { design: "two-proportions", control: "0.8", treated: "0.8", margin: "-0.1" },
  Survival: { design: "survival", effect: "0.7", event_rate: "0.4" },
  "What can 100 subjects find?": { design: "correlation", size: "100" },
};

function targetField(form: Form): HTMLElement {
  return form.option("target", {}, slider("Slider for the target", TARGETS));
}

export const planStudy: View = {
  id: "plan_study",
  tab: "Plan",
  name: "A first study",
  title: "How large should the study be?",
  lede: "Assume an effect, and see what classical power asks for, beside the sizes that allow for your doubt.",
  initial: STUDIES["Two groups"],
  open(values) {
    const form = new Form({ design: "parallel", ...values }, "plan_study");
    const designs = choice(Object.entries(DESIGNS).map(([design, [name]]) => [design, name]));
    const design = form.option("design", { hint: undefined }, () =>
      designs((name) => {
        const common = Object.entries(form.values).filter(([key]) => COMMON.includes(key));
        form.replace({ ...Object.fromEntries(common), design: name });
      }),
    );
    const fields = new Map(PARTICULAR.map((name) => [name, form.option(name)]));
    const showFieldsOfDesign = () => {
      const [, own = PARTICULAR, effect = ""] = DESIGNS[form.get("design")] ?? [];
      for (const [name, field] of fields) field.hidden = !own.includes(name) && !form.get(name);
      form.assume({ effect });
    };
    showFieldsOfDesign();
    form.onChange(showFieldsOfDesign);
    const pane = new AnswerPane(form, {
      inputs: () => ([...PARTICULAR, "size"].some((name) => form.get(name)) ? [] : undefined),
      refuse: (refusal) => form.refuse(refusal),
      headline: true,
    });
    const size = form.option("size", {
      label: "Or a size to try",
      hint: "Subjects in all, or events; commas part several",
    });
    const controls = grid(
      design,
      ...fields.values(),
      targetField(form),
      form.option("dropout"),
      size,
    );
    return pane.screen(
      form.examples(STUDIES),
      card(controls, form.remainingOptions(), form.problem),
      card(pane.element, ...pane.folds),
    );
  },
};

const ORIGINALS = {
  "A trial": { result: "15/100 vs 32/100", track: "trials" },
  "An experiment": { result: "t(28) = 3.4", original_size: "30" },
  "Just significant": { result: "P = 0.04, n = 120" },
};

export const planReplication: View = {
  id: "plan_replication",
  tab: "Plan",
  name: "A replication",
  title: "How large should the repeat be?",
  lede: "Give a finished study’s result, and see the size at which a repeat reaches your target, or how far any size can get.",
  initial: ORIGINALS["A trial"],
  follows: "assess",
  open(values) {
    const form = new Form(values, "plan_replication");
    const box = form.add(
      "result",
      { label: "Original result", style: "hero" },
      line("Type or paste a result"),
    );
    const pane = new AnswerPane(form, {
      inputs: () => form.filled("result"),
      refuse: (refusal) => refuseResult(form, refusal),
      onward: () => onwardLinks(form.values, "plan_replication"),
      controls: grid(
        targetField(form),
        form.option("original_size"),
        trackField(form),
        form.option("same_sign"),
      ),
    });
    return pane.screen(
      h("div", { class: "entry" }, box, form.examples(ORIGINALS)),
      card(pane.element, ...pane.folds, form.remainingOptions()),
    );
  },
};
