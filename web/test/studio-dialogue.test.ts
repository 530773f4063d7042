import { expect, test } from "vitest";
import { eventually } from "./harness";
import { studios } from "./studio";

const start = studios();

const script = [
  "ann: Welcome.",
  "# market",
  "ann: You have {gold} coins.",
  "* Haggle",
  "    [call stall]",
  "* [show_if gold > 99] Buy the town",
  "    It is yours.",
  "Goodbye.",
  "",
].join("\r\n");

const story = {
  "weft.json": '{"variables": {"gold": 3}}',
  "script.txt": script,
  "stall.txt": "[gold += 1]\nA coin drops.\n",
};

test("dialogue is highlighted, checked and completed as it is typed, and keeps its line ends", async () => {
  const s = await start(story);
  const { page } = s;
  await s.open("script.txt");
  await eventually(() => page.locator(".token-namespace").allInnerTexts()).toEqual(["# market", "stall"]);
  await page.locator(".cm-content").press("ControlOrMeta+End");
  for (const [typed, offered, rest] of [
    ["[sf", "sfx", " bell] {"],
    ["go", "gold", "}\n"],
    ["-> mar", "market", "s"],
  ] as const) {
    await page.keyboard.type(typed);
    await page.locator(".cm-tooltip-autocomplete").getByRole("option", { name: offered }).first().click();
    await page.keyboard.type(rest);
  }
  await eventually(() => page.locator(".cm-lintRange-error").allInnerTexts()).toEqual(["markets"]);
  await page.keyboard.press("Backspace");
  await eventually(() => page.locator(".cm-lintRange-error").count()).toBe(0);
  await s.save();
  expect(s.read("script.txt")).toBe(`${script}[sfx bell] {gold}\r\n-> market`);
});

test("Enter after a whole word makes a new line, and names of other unsaved scripts complete", async () => {
  const s = await start({ "script.txt": "[rich = 1] [richness = 2] [met = true]\n# inner\nHi.\n", "é b.txt": "B.\n" });
  const options = s.page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)").getByRole("option");
  await s.open("script.txt");
  await s.append("");
  for (const line of ["-> inner if rich", "-> inner if met", "-> END"]) {
    await s.page.keyboard.type(line.slice(0, -1));
    await options.first().waitFor();
    await s.page.keyboard.type(line.slice(-1));
    await s.page.keyboard.press("Enter");
  }
  await s.open("é b.txt");
  await s.append("{richn");
  await options.getByText("richness").click();
  await s.page.keyboard.press("F12");
  await s.page.getByRole("tab", { name: "script.txt", selected: true }).waitFor();
  await s.save();
  expect(s.read("script.txt")).toContain("Hi.\n-> inner if rich\n-> inner if met\n-> END\n");
  expect(s.read("é b.txt")).toBe("B.\n{richness");
});

test("a story plays from a line, reloads on save, and stops on a line with its call stack", async () => {
  const s = await start(story);
  const { page } = s;
  const player = page.frameLocator("iframe");
  await s.open("stall.txt");
  await page.locator(".breakpoint-gutter .cm-gutterElement").nth(1).click();
  await s.open("script.txt");
  await page.locator(".cm-line").nth(2).click();
  await s.button("Play from here").click();
  await eventually(() => player.locator(".weft-text").innerText()).toContain("You have 3 coins.");
  expect(await s.log()).not.toContain("Welcome");

  await page.locator(".cm-line").nth(2).click();
  await page.keyboard.press("End");
  await page.keyboard.type(" Spend them.");
  await s.save();
  await eventually(() => player.locator(".weft-text").innerText()).toContain("You have 3 coins. Spend them.");

  await player.getByRole("button", { name: "Haggle" }).click();
  await eventually(() => page.locator(".line-stopped").innerText()).toBe("A coin drops.");
  expect(await page.getByLabel("Call stack").innerText()).toMatch(/stall.txt\s+line 2\s+script.txt\s+line 5/);
  await s.type(s.region("Game").getByLabel("gold"), "50");
  await s.button("Continue").click();
  await eventually(() => s.region("Game").getByLabel("gold").inputValue()).toBe("51");
});

test("the story map shows coverage, and clicks through to the source", async () => {
  const s = await start(story);
  await s.button("Story map").click();
  await s.button("Show coverage").click();
  const unreached = s.page.locator(".card.unreached");
  await eventually(() => unreached.allInnerTexts()).toEqual([expect.stringContaining("It is yours.")]);
  await s.region("Coverage").getByText('no route could pick "Buy the town"').waitFor();
  const view = () => s.page.locator(".react-flow__viewport").getAttribute("style");
  expect(await view()).toContain("scale(1)");
  await s.page.locator(".minimap").click();
  await unreached.click({ trial: true });
  const place = await view();
  await unreached.click();
  await eventually(() => s.page.locator(".cm-activeLine").innerText()).toBe("    It is yours.");
  await s.button("Story map").click();
  await eventually(view).toBe(place);
});
