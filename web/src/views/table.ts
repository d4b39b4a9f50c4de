import { button, fill, h } from "../dom";
import { compiledModule } from "../engine";
import type { MakeControl } from "../form/field";
import { Form } from "../form/form";
import { sizeField, trackField } from "../form/repeat";
import { gist, layOut } from "../report";
import { announce, download } from "../share";
import { type View, card, grid } from "../view";
import type { Refusal } from "../wasm";
import type { Annotated, Finished, Job, Progress } from "../worker";
import sample from "../../../examples/findings.csv";

/** The worker's script, which the build puts here. */
declare const WORKER_SOURCE: string;

const TYPING_PAUSE_MS = 250;

/** The options that describe a file, and so go with it. */
const OF_ONE_FILE = ["sheet", "column", "separator", "decimal", "level"];

/** Kept while other views are open. A file is never part of a link. */
let chosen: File | undefined;

export const table: View = {
  id: "table",
  tab: "Table",
  title: "Annotate a whole table",
  lede: "Drop in a spreadsheet of results, and get it back with the probabilities in new columns. Nothing is uploaded.",
  initial: {},
  open(values) {
    const form = new Form(values, "table");
    const result = h("section", { class: "annotated", "aria-label": "Answer" });
    const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
    const chosenName = h("strong");
    let worker: Worker | undefined;
    let timer: number | undefined;

    const stop = () => {
      window.clearTimeout(timer);
      worker?.terminate();
      fill(result);
    };
    const choose = (file: File | undefined) => {
      const isAnother = chosen && file?.name !== chosen.name;
      chosen = file;
      form.set(isAnother ? Object.fromEntries(OF_ONE_FILE.map((name) => [name, ""])) : {});
    };
    const finish = ({ answer: { name, preview }, blocks }: Annotated, content: Blob) => {
      const save = button(`Download ${name}`, () => download(name, content), { class: "primary" });
      const report = h("div", { class: "report" }, ...layOut(blocks, form));
      fill(
        result,
        h("div", { class: "actions" }, save),
        report,
        h("div", { class: "report preview" }, ...layOut(preview)),
      );
      announce(gist(blocks));
    };
    const refuse = (refusal: Refusal) => {
      form.refuse({ ...refusal, span: null }, "file");
      fill(result, candidates(refusal, form));
    };
    const update = () => {
      stop();
      form.accept();
      chosenName.textContent = chosen?.name ?? "Drop a file here, or choose one";
      if (!chosen) return;
      const job: Job = { module: compiledModule(), file: chosen, options: form.options() };
      const bar = h("progress", { "aria-label": "Rows annotated" });
      const count = h("span", {}, "Reading…");
      fill(
        result,
        h(
          "div",
          { class: "progress" },
          bar,
          count,
          button("Cancel", () => choose(undefined)),
        ),
      );
      const hear = ({ data: news }: MessageEvent<string | Finished>) => {
        if (typeof news === "string") {
          const { rows, share } = JSON.parse(news) as Progress;
          if (share !== null) bar.value = share;
          count.textContent = `${rows.toLocaleString("en")} rows`;
          return;
        }
        stop();
        if (news.outcome.error) refuse(news.outcome.error);
        else if (news.content) finish(news.outcome, news.content);
      };
      timer = window.setTimeout(() => {
        worker = new Worker(script);
        worker.addEventListener("message", hear);
        worker.postMessage(job);
      }, TYPING_PAUSE_MS);
    };

    const hint =
      "CSV, TSV, gzip, Excel or OpenDocument, with columns such as p, z, estimate and se, or results as text";
    const zone = form.add("file", { label: "Table", hint }, dropZone(chosenName, choose));
    const trySample = () => choose(new File([sample], "findings.csv"));
    const example = h(
      "div",
      { class: "examples" },
      button("Try a sample table", trySample, { class: "chip" }),
    );
    const controls = grid(
      sizeField(form),
      trackField(form),
      form.option("sheet"),
      form.option("column"),
    );
    const others = form.remainingOptions(["threshold", "stricter_alpha"]);
    const close = () => {
      stop();
      URL.revokeObjectURL(script);
    };
    const content = [h("div", { class: "entry" }, zone, example), card(result, controls, others)];
    return { form, content, update, close };
  },
};

/** Buttons for the sheets or columns that a refusal leaves to choose from. */
function candidates({ code, message, help }: Refusal, form: Form): HTMLElement | undefined {
  const field = /--(sheet|column)/.exec(help ?? "")?.[1];
  if (code !== "ambiguous" || !field) return undefined;
  const names = [...message.matchAll(/`([^`]+)`/g)].map(([, name = ""]) => name);
  const offered = names.filter((name) => field === "sheet" || name.includes("="));
  const chip = (name: string) => button(name, () => form.set({ [field]: name }), { class: "chip" });
  return offered.length > 0
    ? h("div", { class: "actions" }, "Use", ...offered.map(chip))
    : undefined;
}

/** The file input covers the whole zone, so the browser itself handles a drop. */
function dropZone(caption: HTMLElement, choose: (file: File) => void): MakeControl {
  return () => {
    const input = h("input", { type: "file", title: "" });
    const body = h("div", { class: "drop" }, caption, input);
    input.addEventListener("change", () => {
      const file = input.files?.[0];
      if (file) choose(file);
      // The same file may be chosen again after it has been mended.
      input.value = "";
    });
    for (const event of ["dragenter", "dragleave", "drop"]) {
      input.addEventListener(event, () => body.classList.toggle("over", event === "dragenter"));
    }
    return { input, body, show: () => undefined };
  };
}
