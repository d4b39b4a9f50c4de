// Help is written for the command line, and must make sense on the page.

import { copied, expect, expectRefusal, field, open, repliq, report, test } from "./support";

const MISTAKES: [string, Record<string, string>, string][] = [
  ["assess", { result: "0.03" }, "Write P = 0.03 or z = 0.03"],
  ["assess", { result: "P = 0.03", range: "a..2" }, "leave an open end blank"],
  ["assess", { result: "9/12", prior: "lots" }, "such as 9/12"],
  ["assess", { result: "P = 0.03", track: "mine" }, "trials"],
  ["compare", { original: "P = 0.03, P = 0.2", replication: "z = 1" }, "the Abstract tab"],
  ["plan_study", { effect: "5" }, "Design: Two parallel groups, Effect: 5, SD: 10"],
  ["plan_study", { design: "survival", effect: "0.7", dropout: "0.1" }, "Event rate: 0.4 if"],
  ["pool", { studies: "Lee: HR 0.8 or so 3\nChan: z of 2 or so 3" }, "Lee 2021: HR"],
  ["pool", { studies: "Lee: HR 0.8 or so 3\nChan: z = 2" }, "Line 1"],
  ["weigh", { case: "lead = 3" }, "example above"],
];

test("help names no flag, command or file, and shows no backtick", async ({ page }) => {
  for (const [view, values, help] of MISTAKES) {
    await open(page, view, values);
    const problem = page.locator(".problem:not(:empty)");
    await expect(problem).toContainText(help);
    await expect(problem).not.toContainText(/`|--|repliq|\bfile|\.\./i);
  }
});

test("a count may have a comma for thousands", async ({ page }) => {
  await open(page, "plan_replication", { result: "z = 3", original_size: "2,400" });
  const plan = repliq("plan", "replication", "z = 3", "--original-size=2400");
  expect(await copied(page, "Copy summary")).toBe(plan.stdout);

  await open(page, "plan_study", { design: "correlation", size: "50,100, 1,200, 12,000" });
  const sizes = repliq("plan", "study", "--design=correlation", "--size=50,100,1200,12000");
  expect(await copied(page, "Copy summary")).toBe(sizes.stdout);

  await open(page);
  await page.getByText("Enter numbers instead").click();
  await field(page, "What you have").selectOption("Events in one group");
  await field(page, "Events").fill("1,200");
  await field(page, "Total").fill("2,300");
  expect(await copied(page, "Copy summary")).toBe(repliq("1200/2300").stdout);
});

test("numbers that are still blank are asked for, and the level starts at 95", async ({ page }) => {
  await open(page);
  await page.getByText("Enter numbers instead").click();
  await field(page, "Estimate").fill("0.62");
  await field(page, "Lower limit").fill("0.47");
  await expect(page.locator(".wait")).toHaveText("Still needed: Upper limit.");
  await field(page, "Upper limit").fill("0.82");
  await expect(report(page)).toContainText("0.62, 95% CI 0.47 to 0.82");
  await field(page, "Level in %").fill("90%");
  await expect(report(page)).toContainText("90% CI");
  await field(page, "Estimate").fill("1,200");
  await expectRefusal(field(page, "Estimate"), "thousands or decimals");
});

test("a new explanation is asked for its probability", async ({ page }) => {
  await open(page, "weigh");
  await expect(report(page)).toContainText("The true hazard ratio is below 1 with probability 98%");
  await page.getByRole("button", { name: "Add an explanation" }).click();
  await expect(page.locator(".problem:not(:empty)")).toHaveCount(0);
  await expect(page.locator(".wait")).toContainText("the probability of “Explanation 4”");
  await field(page, "Probability of explanation 4").fill("some");
  await expect(page.locator(".problem:not(:empty)")).toContainText("0.9 or 90%");
  await field(page, "Probability of explanation 4").fill("5%");
  await expect(report(page)).toContainText("Explanation 4");
});
