// Builds the page as one file, target/web/repliq.html, from the output of build-wasm.js.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

const source = join(import.meta.dirname, "src");
const out = join(import.meta.dirname, "..", "target", "web");

/**
 * @param {string} entry
 * @param {Record<string, string>} [define]
 */
function bundle(entry, define = {}) {
  const { outputFiles } = buildSync({
    entryPoints: [join(source, entry)],
    bundle: true,
    minify: true,
    write: false,
    charset: "utf8",
    legalComments: "inline",
    target: ["chrome123", "firefox120", "safari17.5"],
    loader: {
      ".woff2": "dataurl",
      ".svg": "dataurl",
      ".toml": "text",
      ".csv": "text",
      ".txt": "text",
    },
    define,
  });
  return outputFiles.map(({ text }) => text).join("");
}

const script = bundle("main.ts", { WORKER_SOURCE: JSON.stringify(bundle("worker.ts")) });
const wasm = readFileSync(join(out, "pkg", "repliq_web_bg.wasm.xz"));

// The browser itself then forbids every request, and any script but this one.
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
  "worker-src blob:",
  "style-src 'unsafe-inline'",
  "img-src data: blob:",
  "font-src data:",
  "base-uri 'none'",
  "form-action 'none'",
];

/** @type {Record<string, string>} */
const parts = {
  policy: policy.join("; "),
  icon: `data:image/svg+xml;base64,${readFileSync(join(source, "icon.svg"), "base64")}`,
  style: `<style>${bundle("styles/index.css")}</style>`,
  scripts:
    `<script id="wasm" type="text/plain">${wasm.toString("base64")}</script>` +
    `<script>${script}</script>`,
};

const page = readFileSync(join(source, "index.html"), "utf8").replace(
  /(?:<!-- )?\{\{(\w+)\}\}(?: -->)?/g,
  (_, /** @type {string} */ name) => parts[name] ?? "",
);
const file = join(out, "repliq.html");
writeFileSync(file, page);
console.log(`${file}: ${(gzipSync(page).length / 1e6).toFixed(2)} MB gzipped`);
