import { AnswerPane } from "../answer";
import { line } from "../form/controls";
import { Form } from "../form/form";
import { type View, card, grid } from "../view";

const OUTCOME = ["with_outcome", "without_outcome", "prevalence"];

const PATIENTS = {
  "Three tests near a threshold": { measurements: "24 31 19", cv: "30%", threshold: "20" },
  "Within the normal range?": { measurements: "5.1", sd: "0.15", range: "3.5..5.0" },
  "The chance of an outcome": {
    measurements: "40",
    sd: "4",
    with_outcome: "mean 55, SD 20, n 40",
    without_outcome: "mean 24, SD 12, n 160",
    prevalence: "40/200",
  },
};

export const diagnose: View = {
  id: "diagnose",
  tab: "Diagnose",
  title: "Would a second test agree?",
  lede: "Give a patient’s measurements and the test’s precision, and see where the true value probably lies.",
  initial: PATIENTS["Three tests near a threshold"],
  open(values) {
    const form = new Form(values, "diagnose");
    const hint = "One or more results of the same test, with spaces between them";
    const controls = grid(
      form.add("measurements", { label: "Measurements", hint }, line()),
      ...["sd", "cv", "threshold", "range", "certainty"].map((name) => form.option(name)),
    );
    const outcome = form.folded("The probability of an outcome", OUTCOME);
    const pane = new AnswerPane(form, {
      inputs: () => form.filled("measurements"),
      refuse: (refusal) => form.refuse({ ...refusal, span: null }, "measurements"),
      headline: true,
    });
    return pane.screen(
      form.examples(PATIENTS),
      card(controls, outcome, form.remainingOptions()),
      card(pane.element, ...pane.folds),
    );
  },
};
