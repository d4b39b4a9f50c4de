// Finds a Rust that can target WebAssembly, fetching one if need be.

import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

export const TARGET = "wasm32-unknown-unknown";
export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "repliq");

const CONDA_RUST = "1.96.0";
const RUSTUP_PATIENCE_MS = 60_000;

/**
 * The environment in which `cargo` builds for {@link TARGET}: the user's own Rust where it has the
 * target or rustup can add it, and otherwise conda-forge's.
 * @returns {NodeJS.ProcessEnv}
 */
export function rustForWasm() {
  const prefix = join(CACHE, `rust-${CONDA_RUST}`);
  const finished = join(prefix, ".finished");
  if (hasTarget()) return process.env;
  if (!existsSync(finished)) {
    if (succeeds("rustup", ["target", "add", TARGET], RUSTUP_PATIENCE_MS)) return process.env;
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
    if (
      !succeeds("micromamba", ["create", "-qy", "-p", prefix, "-c", "conda-forge", ...packages])
    ) {
      throw new Error(`Rust lacks its WebAssembly target. Run: rustup target add ${TARGET}`);
    }
    writeFileSync(finished, "");
  }
  return { ...process.env, PATH: join(prefix, "bin") + delimiter + (process.env.PATH ?? "") };
}

function hasTarget() {
  const rustc = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET]);
  return rustc.status === 0 && existsSync(rustc.stdout.toString().trim());
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {number} [timeout]
 */
function succeeds(program, args, timeout) {
  return spawnSync(program, args, { stdio: "inherit", timeout }).status === 0;
}
