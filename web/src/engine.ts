// The Rust core. Every number, default and sentence of an answer comes through here.

import { XzReadableStream } from "xz-decompress";

import init, * as rust from "#rust";

import { byId } from "./dom";
import { type Block, type Outcome, outcomeOf } from "./wasm";

export type Options = Record<string, string | boolean | string[]>;

/** Text, or a file of it. */
export type Input = string | { name: string; text: string };

export interface Request {
  command: string;
  inputs: Input[];
  options: Options;
  figure?: boolean;
}

/** A figure laid out for one width. */
export interface Drawing {
  svg: string;
  /** The plotting area of each panel, in pixels. */
  axes: { left: number; right: number; top: number; bottom: number }[];
}

export interface Words<Answer> {
  answer: Answer;
  blocks: Block[];
  text: string;
}

/** An answer or a refusal, with the figure, which Rust holds until `free` is called. */
export class Reply<Answer = unknown> {
  readonly outcome: Outcome<Words<Answer>>;
  private held?: rust.Reply;

  constructor(call: () => rust.Reply) {
    this.outcome = outcomeOf(() => (this.held = call()).json());
  }

  get hasFigure(): boolean {
    return this.held?.has_figure() ?? false;
  }

  draw(width: number): Drawing | undefined {
    const json = this.held?.draw(width);
    return json ? (JSON.parse(json) as Drawing) : undefined;
  }

  /** The figure as a file. */
  printable(): string | undefined {
    return this.held?.printable();
  }

  /** The value at a pixel of the last drawing's first axis. */
  valueAt(x: number): number | undefined {
    return this.held?.value_at(x);
  }

  positionOf(value: number): number | undefined {
    return this.held?.position_of(value);
  }

  free(): void {
    this.held?.free();
    this.held = undefined;
  }
}

export interface Option {
  name: string;
  kind: "flag" | "number" | "count" | "range" | "path" | "text";
  many: boolean;
  help: string;
}

let compiled: WebAssembly.Module;

/** Unpacks the module that the page carries, as xz in base 64. */
export async function start(): Promise<void> {
  const packed = atob(byId("wasm").textContent);
  const bytes = new Uint8Array(packed.length);
  for (let index = 0; index < packed.length; index++) bytes[index] = packed.charCodeAt(index);
  const unpacked = new XzReadableStream(new Blob([bytes]).stream());
  compiled = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  await init({ module_or_path: compiled });
}

export function compiledModule(): WebAssembly.Module {
  return compiled;
}

export function ask<Answer>(request: Request): Reply<Answer> {
  return new Reply(() => rust.respond(JSON.stringify(request)));
}

/** A text with its results marked, and the answer for the one that is `chosen`. */
export function highlight<Answer>(text: string, options: Options, chosen?: number): Reply<Answer> {
  return new Reply(() => rust.highlight(text, JSON.stringify(options), chosen));
}

/** One step of the lesson. */
export function teach<Answer>(settings: Record<string, string>): Reply<Answer> {
  return new Reply(() => rust.lesson(JSON.stringify(settings)));
}

/** The names of the track records, the default first. */
export function trackRecords(): string[] {
  return rust.track_records();
}

export function optionsOf(command: string): Option[] {
  return JSON.parse(rust.options(command)) as Option[];
}

/** A number in any typography that repliq reads. */
export function readNumber(text: string, isCount = false): Outcome<{ value: number }> {
  const outcome = outcomeOf<{ value: string }>(() => rust.number(text, isCount));
  return outcome.error ? outcome : { value: Number(outcome.value) };
}
