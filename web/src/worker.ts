// Annotates a table away from the page, which stays responsive and shows the progress.

import { annotate, initSync } from "#rust";

import type { Words } from "./engine";
import { type Block, type Outcome, outcomeOf } from "./wasm";

export interface Job {
  module: WebAssembly.Module;
  file: File;
  options: Record<string, unknown>;
}

/** The new file's name and first rows, with the summary in words. */
export type Annotated = Words<{ name: string; preview: Block[] }>;

/** Rust posts this itself, as JSON. */
export interface Progress {
  rows: number;
  share: number | null;
}

export interface Finished {
  outcome: Outcome<Annotated>;
  content?: Blob;
}

/** Both the file and its annotated copy must fit in WebAssembly's 4 GB. */
const MOST_MEGABYTES = 250;

async function work({ module, file, options }: Job): Promise<Finished> {
  if (file.size > MOST_MEGABYTES * 1e6) {
    const message = `the page takes files of up to ${MOST_MEGABYTES} MB`;
    return { outcome: { error: { message, help: "the command repliq table takes any size" } } };
  }
  initSync({ module });
  let content: Blob | undefined;
  const keep = (bytes: Uint8Array<ArrayBuffer>) => (content = new Blob([bytes]));
  const bytes = new Uint8Array(await file.arrayBuffer());
  const call = () => annotate(file.name, bytes, JSON.stringify(options), keep);
  const outcome = outcomeOf<Annotated>(call);
  return { outcome, content };
}

function unreadable(cause: unknown): Finished {
  const error = { message: `cannot read the file (${String(cause)})`, help: "choose it again" };
  return { outcome: { error } };
}

addEventListener("message", ({ data }: MessageEvent<Job>) => {
  void work(data)
    .catch(unreadable)
    .then((finished) => postMessage(finished));
});
