import { AnswerPane } from "../answer";
import { h } from "../dom";
import { type Ends, dragRanges } from "../drag";
import { line } from "../form/controls";
import { Form } from "../form/form";
import { NumberFields } from "../form/numbers";
import { questionFields } from "../form/repeat";
import { onwardLinks, refuseResult } from "../onward";
import { type View, card, grid } from "../view";

/** The parts of an answer about one result that the controls follow. */
export interface Assessment {
  read: { scale: string | null };
  range: Ends | null;
}

const FIRST = { result: "HR 0.80 (95% CI 0.65 to 0.98)" };

const EXAMPLES = {
  "Hazard ratio": FIRST,
  "P value": { result: "P = 0.03" },
  "Events in two arms": { result: "15/100 vs 28/100", track: "trials" },
  "t test": { result: "t(28) = 2.2, p = .036" },
  Correlation: { result: "r = 0.30, n = 50" },
  "A difference that matters": {
    result: "mean difference −4.2 mmHg (95% CI −7.5 to −0.9)",
    range: "..-2",
  },
};

export const assess: View = {
  id: "assess",
  tab: "Assess",
  title: "Will this result replicate?",
  lede: "Paste a result as it was printed, and see the chances that a repeat of the study finds it again.",
  initial: FIRST,
  open(values) {
    const form = new Form(values, "assess");
    const box = form.add(
      "result",
      { label: "Result", style: "hero" },
      line("Type or paste a result"),
    );
    const numbers = new NumberFields(form, "result");
    const pane = new AnswerPane<Assessment>(form, {
      inputs: () => form.filled("result"),
      lacking: () => numbers.lacking(),
      onward: () => onwardLinks(form.values, "assess"),
      refuse: (refusal) => {
        if (!numbers.refuse(refusal)) refuseResult(form, refusal);
      },
      controls: grid(...questionFields(form)),
      headline: true,
    });
    dragRanges(pane.figure, form, () => {
      const answer = pane.words?.answer;
      return answer?.read.scale ? answer : undefined;
    });
    return pane.screen(
      h("div", { class: "entry" }, box, form.examples(EXAMPLES), numbers.element),
      card(pane.element, ...pane.folds, form.remainingOptions()),
    );
  },
};
