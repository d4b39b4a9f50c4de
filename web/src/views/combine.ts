import { AnswerPane } from "../answer";
import { line, lines } from "../form/controls";
import { Form } from "../form/form";
import { rangeField, sizeField, trackField } from "../form/repeat";
import { type View, card, grid } from "../view";

const POOLS = {
  "Three trials": {
    studies:
      "HR 0.80 (95% CI 0.65 to 0.98)\nHR 0.91 (95% CI 0.77 to 1.08)\nHR 0.74 (95% CI 0.52 to 1.05)",
  },
  "Studies that disagree": {
    studies: "r = .52, n = 40\nr = .08, n = 300\nr = .35, n = 85\nr = -.02, n = 210",
  },
  "Two sets of counts": { studies: "9/12\n21/37" },
};

export const pool: View = {
  id: "pool",
  tab: "Combine",
  name: "Pool studies",
  title: "What do the studies say together?",
  lede: "Give each study’s result on a line of its own, and see how the probability moves as each is added.",
  initial: POOLS["Three trials"],
  open(values) {
    const form = new Form(values, "pool");
    const box = form.add("studies", { label: "Studies" }, lines(4, "One result on each line"));
    const pane = new AnswerPane(form, {
      // Each line keeps the space around it, so that a refusal's span is a place in the box.
      inputs: () => form.get("studies").match(/\s*\S.*/g) ?? undefined,
      refuse: (refusal) => form.refuse(refusal, "studies"),
      headline: true,
    });
    const controls = grid(
      sizeField(form),
      rangeField(form),
      trackField(form),
      form.option("prior"),
    );
    return pane.screen(
      form.examples(POOLS),
      card(box, controls, form.remainingOptions(["column", "level", "sheet"])),
      card(pane.element, ...pane.folds),
    );
  },
};

const PAIRS = {
  "A smaller effect": {
    original: "HR 0.70 (95% CI 0.52 to 0.94)",
    replication: "HR 0.88 (95% CI 0.76 to 1.02)",
    track: "trials",
  },
  "Much the same": { original: "r = .40, n = 50", replication: "r = .33, n = 140" },
  "Two z values": { original: "z = 2.5", replication: "z = 1.7", relative_size: "2" },
};

export const compare: View = {
  id: "compare",
  tab: "Combine",
  name: "Compare two",
  title: "Did it replicate?",
  lede: "Give an original result and its replication, and see what was forecast, what happened, and what each criterion makes of it.",
  initial: PAIRS["A smaller effect"],
  open(values) {
    const form = new Form(values, "compare");
    const box = (name: string, label: string) =>
      form.add(name, { label, style: "wide" }, line("Type or paste a result"));
    const boxes = grid(box("original", "Original"), box("replication", "Replication"));
    const pane = new AnswerPane(form, {
      inputs: () => form.filled("original", "replication"),
      refuse(refusal) {
        // A span counts through the original and on into the replication.
        const { span, message } = refusal;
        const length = new TextEncoder().encode(form.get("original")).length;
        if (message.startsWith("the original")) form.refuse(refusal, "original");
        else {
          const own = span && { start: span.start - length, end: span.end - length };
          form.refuse({ ...refusal, span: own }, "replication");
        }
      },
    });
    const controls = grid(
      trackField(form),
      rangeField(form),
      form.option("relative_size"),
      form.option("alpha"),
    );
    return pane.screen(
      form.examples(PAIRS),
      card(boxes, controls, form.remainingOptions()),
      card(pane.element, ...pane.folds),
    );
  },
};
