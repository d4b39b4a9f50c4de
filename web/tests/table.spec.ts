import { readFileSync, writeFileSync } from "node:fs";

import {
  downloaded,
  expect,
  expectRefusal,
  field,
  open,
  projectText,
  repliq,
  report,
  test,
} from "./support";

const SAMPLE = "examples/findings.csv";

function csv(name: string, text: string) {
  return { name, mimeType: "text/csv", buffer: Buffer.from(text) };
}

/** The last digits may differ between WebAssembly and the processor's own arithmetic. */
function rounded(text: string): string {
  return text.replace(/\d\.\d{12,}/g, (number) => Number(number).toPrecision(10));
}

test("a CSV file comes back as the command line writes it", async ({ page }) => {
  await open(page, "table", { relative_size: "2" });
  await field(page, "Table").setInputFiles(csv("my findings.csv", projectText(SAMPLE)));
  const { name, bytes } = await downloaded(page, /^Download/);
  expect(name).toBe("my findings-repliq.csv");
  const { stdout, stderr } = repliq("table", SAMPLE, "--relative-size=2");
  expect(rounded(bytes.toString())).toBe(rounded(stdout));
  await expect(report(page)).toContainText(stderr.split("\n")[0] ?? "");
  await expect(page.getByRole("columnheader", { name: "prob_significant" })).toBeVisible();
});

for (const wholeFile of ["", "yes"]) {
  test(`a workbook comes back as one${wholeFile && ", whole"}`, async ({ page }, { outputDir }) => {
    const [input, output] = [test.info().outputPath("in.xlsx"), `${outputDir}/out.xlsx`];
    repliq("table", SAMPLE, "--add=prob_same_sign", "-o", input);
    await open(page, "table", { whole_file: wholeFile, add: "prob_significant" });
    await field(page, "Table").setInputFiles(input);
    const { name, bytes } = await downloaded(page, /^Download/);
    expect(name).toBe("in-repliq.xlsx");
    writeFileSync(output, bytes);
    repliq("table", input, "--add=prob_significant", "-o", input);
    const asText = (file: string) =>
      repliq("table", file, "--add=track_significant", "--format=csv");
    expect(asText(output).stdout).toContain("prob_significant");
    expect(rounded(asText(output).stdout)).toBe(rounded(asText(input).stdout));
    expect(readFileSync(output, "latin1").slice(0, 2)).toBe("PK");
  });
}

test("a large table is done in a worker, with progress", async ({ page }) => {
  await open(page, "table");
  await page.evaluate(() => {
    const note = () => {
      const share = document.querySelector("progress")?.value ?? 0;
      if (share > 0 && share < 1) document.body.dataset.progressed = "yes";
    };
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
  });
  const rows = Array.from({ length: 200_000 }, (_, row) => `s${row},${(row % 997) / 200},1.25\n`);
  const started = page.waitForEvent("worker");
  await field(page, "Table").setInputFiles(csv("big.csv", `id,estimate,se\n${rows.join("")}`));
  await started;
  await expect(report(page)).toContainText(/Answered 200,?000 of 200,?000 rows/);
  await expect(page.locator("body")).toHaveAttribute("data-progressed", "yes");
});

test("a file with nothing usable is refused at the field", async ({ page }) => {
  await open(page, "table");
  await field(page, "Table").setInputFiles(csv("names.csv", "name,score\nAda,0.03\n"));
  await expect(page.locator(".problem:not(:empty)")).toContainText("column");
  await field(page, "Columns").fill("p=score");
  await expect(report(page)).toContainText("Answered 1 of 1");
  await field(page, "Table").setInputFiles(csv("empty.csv", ""));
  await expectRefusal(field(page, "Table"), "empty");
  await expect(page.getByRole("button", { name: /^Download/ })).toBeHidden();
});

test("a choice between columns is one click", async ({ page }) => {
  await open(page, "table");
  await field(page, "Table").setInputFiles(
    csv("two.csv", "id,original_pval,replication_pval\na,0.03,0.2\n"),
  );
  await page.getByRole("button", { name: "p=replication_pval" }).click();
  await expect(report(page)).toContainText("replication_pval");
});

test("the preview has what was read and whole remarks, and says what it leaves out", async ({
  page,
}) => {
  const names = Array.from({ length: 20 }, (_, at) => (at === 9 ? "p" : `note ${at}`));
  const row = (p: string) => names.map((name) => (name === "p" ? p : "a")).join();
  const rows = [names.join(), row("ns"), ...Array<string>(30).fill(row("0.030"))];
  await open(page, "table");
  await field(page, "Table").setInputFiles(csv("wide.csv", rows.join("\n")));
  const preview = page.locator(".preview");
  await expect(preview.locator('[data-column="p"]').last()).toHaveText("0.030");
  await expect(preview).toContainText("gives no number to work from");
  await expect(preview).toContainText("20 of its 31 rows and 13 of its 26 columns");
});

test("what was said of one file is not applied to the next", async ({ page }) => {
  await open(page, "table", { column: "p=score", relative_size: "2" });
  await field(page, "Table").setInputFiles(csv("first.csv", "name,score\nAda,0.03\n"));
  await expect(report(page)).toContainText("Answered 1 of 1");
  await field(page, "Sheet").fill("Outcomes");
  await field(page, "Table").setInputFiles(csv("second.csv", "z\n2\n3\n"));
  await expect(report(page)).toContainText("Answered 2 of 2");
  await expect(field(page, "Size of the repeat")).toHaveValue("2");
});
