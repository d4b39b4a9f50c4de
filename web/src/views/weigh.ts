import albuminuria from "../../../examples/albuminuria.toml";
import kidney from "../../../examples/kidney.toml";
import starter from "../../../src/weigh/starter.toml";
import { AnswerPane } from "../answer";
import { fold } from "../dom";
import { CaseTable } from "../form/case";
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
      "The same file as the command line takes. A change in the table drops its comments";
    const text = fold(
      "The case as text",
      form.add("case", { label: "The case", hint, style: "code" }, lines(14)),
    );
    let isFromTable = false;
    const table = new CaseTable((written) => {
      isFromTable = true;
      form.set({ case: written });
      isFromTable = false;
    });
    const showCase = () => {
      table.show(form.get("case"));
      text.open ||= table.element.hidden === true;
    };
    showCase();
    form.onChange(showCase);
    const pane = new AnswerPane(form, {
      inputs: () => (table.lacking() ? undefined : form.filled("case")),
      lacking: () => table.lacking(),
      refuse(refusal) {
        const isOfForm = refusal.help?.includes("--starter");
        if (isFromTable) {
          // The text's lines and keys mean nothing to someone who is typing in the table.
          const message = refusal.message
            .replace(/^line \d+: /, "")
            .replace("[study]", "the study");
          const help = isOfForm ? "write a probability as `0.9` or `90%`" : refusal.help;
          form.refuse({ ...refusal, message, help });
        } else {
          const help = isOfForm ? "each example above is a case that works" : refusal.help;
          form.refuse({ ...refusal, help }, "case");
        }
      },
    });
    return pane.screen(
      form.examples(CASES),
      card(table.element, form.problem, text, form.remainingOptions()),
      card(pane.element, ...pane.folds),
    );
  },
};
