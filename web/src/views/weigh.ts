import albuminuria from "../../../examples/albuminuria.toml";
import kidney from "../../../examples/kidney.toml";
import starter from "../../../src/weigh/starter.toml";
import { AnswerPane } from "../answer";
import { lines } from "../form/controls";
import { Form } from "../form/form";
import { type View, card } from "../view";

const CASES = {
  "Is the effect real?": { case: starter },
  "How does a drug work?": { case: kidney },
  "Which diagnosis?": { case: albuminuria },
};

export const weigh: View = {
  id: "weigh",
  tab: "Weigh",
  title: "What else could explain it?",
  lede: "List the rival explanations and the findings that tell them apart, and see how far the rivals are ruled out.",
  initial: CASES["Is the effect real?"],
  open(values) {
    const form = new Form(values, "weigh");
    const hint =
      "Change the names and numbers of an example; copy a block to add a rival or a finding";
    const box = form.add("case", { label: "The case", hint, style: "code" }, lines(14));
    const pane = new AnswerPane(form, {
      inputs: () => form.filled("case"),
      refuse: (refusal) => form.refuse(refusal, "case"),
    });
    const target = form.option("target", {
      label: "Explanation to test",
      hint: "In place of the case’s own",
    });
    return pane.screen(form.examples(CASES), card(box, target), card(pane.element, ...pane.folds));
  },
};
