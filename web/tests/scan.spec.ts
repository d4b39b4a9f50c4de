import { copied, expect, field, open, projectText, repliq, test } from "./support";

const SAMPLE = "examples/abstract.txt";

test("the marks and their numbers are the command line's", async ({ page }) => {
  await open(page, "scan", { text: projectText(SAMPLE), track: "trials" });
  const args = ["scan", SAMPLE, "--track=trials"];
  const lines = repliq(...args, "--json")
    .stdout.trim()
    .split("\n");
  const results = lines.map((line) => JSON.parse(line) as { text: string; status: string });
  const answered = results.filter(({ status }) => status === "ok").map(({ text }) => text);
  await expect(page.locator(".found.ok mark")).toHaveText(answered);
  const listing = repliq(...args).stdout;
  const forecasts = [...listing.matchAll(/^ +(?:Llewelyn|Track record): .* significant (.+)$/gm)];
  await expect(page.locator(".forecast")).toHaveText(forecasts.map(([, figure = ""]) => figure));
  expect(listing).toContain(await copied(page, "Copy summary"));
  await expect(page.locator(".remark")).toHaveText(["P disagrees"]);
});

test("a result is chosen by keyboard, and can be assessed alone", async ({ page }) => {
  await open(page, "scan");
  const deaths = page.getByRole("button", { name: /^0.70, 0.50 to 0.98/ });
  await deaths.press("Enter");
  await expect(deaths).toBeFocused();
  await expect(page.locator(".chosen")).toContainText("Read as: hazard ratio 0.70");
  const figures = await page.locator(".headline b").allInnerTexts();
  await page.getByRole("link", { name: "Ask more about this result" }).click();
  await expect(field(page, "Result")).toHaveValue(/^hazard ratio 0.70/);
  await expect(page.locator(".headline b")).toHaveText(figures);
});

test("the text is shown as it was pasted", async ({ page }) => {
  const text = '😀 <b onclick="alert(1)">𝑝 = 0.03</b> &amp; <img src=x> so (P < 0.001) <!--';
  await open(page, "scan");
  await field(page, "Text").fill(text);
  await expect(page.locator(".passage mark").last()).toHaveText("P < 0.001");
  const shown = await page.locator(".passage").evaluate((passage) => {
    for (const badge of passage.querySelectorAll("small")) {
      badge.previousSibling?.remove();
      badge.remove();
    }
    return passage.textContent;
  });
  expect(shown).toBe(text);
});
