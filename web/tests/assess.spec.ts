import { PAGE } from "../chromium.js";
import {
  copied,
  downloaded,
  expect,
  expectRefusal,
  field,
  open,
  repliq,
  report,
  test,
} from "./support";

test("it opens offline on an answer, and typing replaces the example", async ({
  page,
  context,
}) => {
  await context.setOffline(true);
  await open(page);
  await expect(report(page)).toContainText("The true hazard ratio is below 1");
  await page.keyboard.type("P = 0.05");
  await expect(field(page, "Result")).toHaveValue("P = 0.05");
  await expect(page.getByRole("row", { name: /significant again/ })).toContainText("28%");
  await expect(page.locator("figure svg")).toContainText("28%");
  await expect(page.getByRole("status")).toContainText("significant again, Llewelyn 28%");
});

test("the controls ask what the flags ask", async ({ page }) => {
  await open(page);
  const slider = page.getByRole("slider", { name: /size of the repeat/ });
  for (let press = 0; press < 3; press++) await slider.press("ArrowRight");
  await expect(slider).toHaveAttribute("aria-valuetext", "2 times");
  await field(page, "Range of interest").fill("0,7");
  await field(page, "Upper end of the range").fill(".9");
  await page.getByRole("button", { name: "Track record: Trials" }).click();
  await expect(field(page, "Track record")).toHaveValue("trials");
  await page.getByRole("slider", { name: /reproducibility/ }).press("ArrowLeft");
  const flags = "--relative-size=2 --range=0.7..0.9 --track=trials --impeccable=0.99".split(" ");
  const { stdout } = repliq("HR 0.80 (95% CI 0.65 to 0.98)", ...flags);
  expect(await copied(page, "Copy summary")).toBe(stdout);
  await slider.press("End");
  await expect(report(page)).toContainText("An unlimited repeat");
});

test("a range is dragged out, moved by one end, and opened at the edge", async ({ page }) => {
  await open(page, "assess", { result: "estimate 2, SE 1" });
  await page.locator(".drag-area").scrollIntoViewIfNeeded();
  const plot = await page.locator(".drag-area").boundingBox();
  if (!plot) throw new Error("there is no plot");
  const drag = async (from: number, to: number) => {
    await page.mouse.move(plot.x + from * plot.width, plot.y + plot.height / 2);
    await page.mouse.down();
    await page.mouse.move(plot.x + to * plot.width, plot.y + plot.height / 2, { steps: 4 });
    await page.mouse.up();
    const ends = [field(page, "Range of interest"), field(page, "Upper end of the range")];
    return Promise.all(ends.map((end) => end.inputValue()));
  };
  const [low = "", high = ""] = await drag(0.6, 0.4);
  expect(Number(low)).toBeLessThan(2);
  expect(Number(low) + Number(high)).toBeCloseTo(4, 1);
  await expect(report(page)).toContainText(`is between ${low} and ${high}`);
  const [sameLow, higher] = await drag(0.6, 0.8);
  expect(sameLow).toBe(low);
  expect(Number(higher)).toBeGreaterThan(Number(high));
  expect(await drag(0.8, 1.03)).toEqual([low, ""]);
  await expect(report(page)).toContainText(`is ${low} or more`);
});

test("every kind of result can be entered as numbers", async ({ page }) => {
  const entries: Record<string, [string, string]> = {
    "Ratio with its interval": ["0.80 95 0.65 0.98", "HR 0.80 (95% CI 0.65 to 0.98)"],
    "Difference with its interval": ["-2 90 -3.5 -0.5", "difference -2 (90% CI -3.5 to -0.5)"],
    "Estimate with its SE": ["2,5 1", "estimate 2.5, SE 1"],
    "P value": ["<0.001", "P < 0.001"],
    "Events in two groups": ["15 100 28 100", "15/100 vs 28/100"],
    "Events in one group": ["58 100", "58/100"],
    "Means of two groups": ["5.1 2 30 4 2.2 28", "M 5.1, SD 2, n 30 vs M 4, SD 2.2, n 28"],
    "One mean, or paired data": ["1.96 10 100", "mean 1.96, SD 10, n 100"],
    Correlation: [".3 50", "r = .3, n = 50"],
    "t test": ["2.2 28", "t(28) = 2.2"],
    "z test": ["-2.5", "z = -2.5"],
  };
  await open(page);
  await page.getByText("Enter numbers instead").click();
  const kind = field(page, "What you have");
  await expect(kind.locator("option")).toHaveText(Object.keys(entries));
  for (const [name, [numbers, result]] of Object.entries(entries)) {
    await kind.selectOption(name);
    for (const [index, number] of numbers.split(" ").entries()) {
      await page.locator(".narrow input").nth(index).fill(number);
    }
    const { read } = JSON.parse(repliq(result, "--json").stdout) as { read: { z: number } };
    const shown = (await page.evaluate(() => window.lastAnswer)) as { read: { z: number } };
    expect(shown.read.z, name).toBeCloseTo(read.z, 10);
  }
  await field(page, "z").fill("big");
  await expectRefusal(field(page, "z"), "number");
});

test("errors appear at their field, and no stale answer shows", async ({ page }) => {
  await open(page);
  await field(page, "Result").fill("0.03");
  await expectRefusal(field(page, "Result"), "P = 0.03");
  await expect(report(page)).toBeHidden();
  await field(page, "Result").fill("P = 0.03");
  await expect(field(page, "Result")).not.toHaveAttribute("aria-invalid");
  await field(page, "Size of the repeat").fill("-1");
  await expectRefusal(field(page, "Size of the repeat"), "size");
  await open(page, "assess", { result: "P = 0.03", alpha: "2" });
  await expect(field(page, "Significance level")).toBeVisible();
  await expectRefusal(field(page, "Significance level"), "level");
});

test("a link holds the whole state, and a view keeps it while others are open", async ({
  page,
}) => {
  await open(page);
  await field(page, "Result").fill("β = −1.5, SE = 0.6");
  await field(page, "Size of the repeat").fill("3");
  await page.getByText("How this was worked out").click();
  await expect(page.locator(".fold .formula").first()).toBeVisible();
  const [before, link] = [await page.locator(".card").innerText(), await copied(page, "Copy link")];
  expect(link).toContain(`${PAGE}#assess?`);
  await page.getByRole("link", { name: "Learn" }).click();
  await expect(page.locator("h1")).toBeFocused();
  await page.getByRole("link", { name: "Assess", exact: true }).click();
  await expect(field(page, "Size of the repeat")).toHaveValue("3");
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.locator(".card")).toHaveText(before, { useInnerText: true });
});

test("the figure is saved as SVG and as PNG", async ({ page }) => {
  await open(page);
  const svg = await downloaded(page, "Save SVG");
  expect(svg.name).toBe("repliq-assess.svg");
  expect(svg.bytes.toString()).toMatch(/^<svg[^]*The true hazard ratio is below 1/);
  const png = await downloaded(page, "Save PNG");
  expect(png.bytes.toString("latin1", 1, 4)).toBe("PNG");
  expect(png.bytes.readUInt32BE(16)).toBeGreaterThan(2000);
});
