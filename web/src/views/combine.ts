import { AnswerPane } from "../answer";
import type { Input } from "../engine";
import { line, lines } from "../form/controls";
import { Form, linesOf } from "../form/form";
import { rangeField, sizeField, trackField } from "../form/repeat";
import { type View, card, grid } from "../view";

const POOLS = {
  "Three trials": {
    studies:
      "First trial: HR 0.80 (95% CI 0.65 to 0.98)\nSecond trial: HR 0.91 (95% CI 0.77 to 1.08)\nThird trial: HR 0.74 (95% CI 0.52 to 1.05)",
  },
  "Studies that disagree": {
    studies: "r = .52, n = 40\nr = .08, n = 300\nr = .35, n = 85\nr = -.02, n = 210",
  },
  "Two sets of counts": { studies: "9/12\n21/37" },
};

/** A number that is not a part of a name such as `n1`, nor a level such as `95%`. */
const VALUE = /(?<![\p{L}\d_.])\.?\d[\d.]*(?![\d.]*\s*%)/u;

const LINE_UNREAD = {
  message: "the first line is neither a study nor a header",
  help: "write a name and a result, such as `Lee 2021: HR 0.80 (95% CI 0.65 to 0.98)`",
};

function hasHeader(text: string): boolean {
  const [first = "", second] = linesOf(text);
  return second !== undefined && !VALUE.test(first);
}

/** With a header or with names, the studies are read as a file of them would be. */
function studiesIn(text: string): Input[] | undefined {
  if (hasHeader(text) || /[\t:]\s*\S/.test(text)) return [{ name: "studies", text }];
  // Each line keeps the space around it, so that a refusal's span is a place in the box.
  return text.match(/\s*\S.*/g) ?? undefined;
}

export const pool: View = {
  id: "pool",
  tab: "Combine",
  name: "Pool studies",
  title: "What do the studies say together?",
  lede: "Give each study’s result on a line of its own, and see how the probability moves as each is added.",
  initial: POOLS["Three trials"],
  open(values) {
    const form = new Form(values, "pool");
    const hint =
      "A name and a colon may lead each line. Cells from a spreadsheet can be pasted, with their header";
    const box = form.add(
      "studies",
      { label: "Studies", hint },
      lines(4, "One result on each line"),
    );
    const pane = new AnswerPane(form, {
      inputs: () => studiesIn(form.get("studies")),
      refuse(refusal) {
        // A file that does not start with a study is taken for a table.
        const isMistaken =
          !refusal.field && refusal.message.includes("column") && !hasHeader(form.get("studies"));
        form.refuse(isMistaken ? LINE_UNREAD : refusal, "studies");
      },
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
      card(box, controls, form.remainingOptions(["sheet"])),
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
