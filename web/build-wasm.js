// Compiles crates/web to WebAssembly, with its JavaScript bindings, into target/web/pkg.

import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { CACHE, TARGET, rustForWasm } from "./toolchain.js";

const root = join(import.meta.dirname, "..");
const out = join(root, "target", "web");

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {string} folder Where cargo builds.
 * @param {string[]} args
 */
function cargo(env, folder, args) {
  const folders = { CARGO_TARGET_DIR: folder, CARGO_BUILD_BUILD_DIR: folder };
  execFileSync("cargo", args, { cwd: root, env: { ...env, ...folders }, stdio: "inherit" });
}

const build = ["build", "--locked", "-p", "repliq-web", "--profile", "web", "--target", TARGET];
cargo(rustForWasm(), out, build);

const pack = ["run", "--locked", "-p", "repliq-web-pack", "--example=pack", "--features=pack"];
const wasm = join(out, TARGET, "web", "repliq_web.wasm");
cargo(process.env, join(CACHE, "pack"), [...pack, "--", wasm, join(out, "pkg")]);
