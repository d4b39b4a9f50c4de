// The browser that the tests, the benchmark and the screenshot use, and the page that they open.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";

export const ROOT = join(import.meta.dirname, "..");
export const PAGE_FILE = join(ROOT, "target", "web", "repliq.html");
export const PAGE = pathToFileURL(PAGE_FILE).href;

const onPath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
  .find((file) => existsSync(file));

/** Without a path, Playwright uses the Chromium that it installed. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? onPath,
  args: ["--disable-gpu", "--disable-quic"],
};
