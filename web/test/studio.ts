// Opens the studio on a folder, and works it as a person does.
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { eventually, folderOf, launchBrowser, patience, serveWeft, weft } from "./harness";

export const graphOf = (nodes: object[], edges: string[] = [], rest: object = {}) => {
  const wires = edges.map((id) => {
    const [from, fromPort, to, toPort = ""] = id.split(/[.>]/);
    return { id, from, fromPort, to, toPort };
  });
  return JSON.stringify({ version: "1.0", ...rest, nodes, edges: wires }, null, 2);
};

export async function middleOf(thing: Locator) {
  const box = await thing.boundingBox();
  if (!box) throw new Error("It is not on the screen.");
  return { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
}

export class Studio {
  constructor(
    readonly page: Page,
    readonly dir: string,
    readonly url: string,
  ) {}

  button = (name: string, within: Locator | Page = this.page) => within.getByRole("button", { name, exact: true });
  region = (name: string) => this.page.getByRole("region", { name, exact: true });
  node = (id: string) => this.page.locator(`.react-flow__node[data-id="${id}"]`);
  input = (id: string, pin = "") => this.node(id).locator(`.target[data-handleid="${pin ? "data" : "exec"}:${pin}"]`);
  output = (id: string, pin: string) => this.node(id).locator(`.source[data-handleid$=":${pin}"]`);
  wires = () => this.page.locator(".react-flow__edge").count();
  read = (file: string) => readFileSync(join(this.dir, file), "utf8");
  json = (file: string) => JSON.parse(this.read(file));
  has = (file: string) => existsSync(join(this.dir, file));
  row = (file: string) => this.region("Content browser").getByTitle(file, { exact: true });
  dialog = () => this.page.getByRole("dialog");
  player = () => this.page.frameLocator("iframe");
  choose = (item: string) => this.page.getByRole("menuitem", { name: item }).click();
  says = (text: string) => this.page.getByText(text).first().waitFor();
  log = () => this.page.getByRole("log").innerText();

  /** Changes a file in one step, so that the studio never sees half of it. */
  write(file: string, text: string) {
    writeFileSync(join(this.dir, ".new"), text);
    renameSync(join(this.dir, ".new"), join(this.dir, file));
  }

  /** The texts of the unsaved edits that the server keeps. */
  drafts(): string[] {
    const names = readdirSync(join(this.dir, ".weft-drafts")).filter((name) => name.endsWith(".json"));
    return names.map((name) => JSON.parse(this.read(`.weft-drafts/${name}`)).text).sort();
  }

  async anotherTab(): Promise<Studio> {
    const page = await this.page.context().newPage();
    await page.goto(this.url);
    return new Studio(page, this.dir, this.url);
  }

  /** Closes the browser's tab, past the warning that unsaved edits must bring. */
  async leave() {
    const [warning, closed] = [this.page.waitForEvent("dialog"), this.page.waitForEvent("close")];
    await this.page.close({ runBeforeUnload: true });
    expect((await warning).type()).toBe("beforeunload");
    await (await warning).accept();
    await closed;
  }

  async append(text: string) {
    await this.page.locator(".cm-content").press("ControlOrMeta+End");
    await this.page.keyboard.type(text);
  }

  async open(file: string) {
    await this.row(file).click();
    await this.page.getByRole("tab", { name: file.split("/").at(-1), selected: true }).waitFor();
  }

  async create(kind: string, name: string) {
    await this.button("New").click();
    await this.page.getByRole("menuitem", { name: kind }).click();
    await this.page.getByRole("dialog").getByLabel("Name").fill(name);
    await this.button("Create").click();
    await this.page.getByRole("tab", { name, selected: true }).waitFor();
  }

  /** Answers the question on show, after typing in its field. */
  async answer(button: string, text?: string) {
    if (text !== undefined) await this.dialog().getByLabel("Name").fill(text);
    await this.button(button, this.dialog()).click();
  }

  async renameFile(file: string, to: string) {
    await this.row(file).press("F2");
    await this.answer("Rename", to);
    await this.says(`Renamed ${file} to`);
  }

  async addComponent(type: string) {
    await this.button("Add component").first().click();
    await this.page.getByRole("menuitem", { name: type, exact: true }).click();
  }

  /** The messages that `weft trace` logs in some ticks. */
  traced(ticks: number, file = ""): string[] {
    const lines = weft("trace", join(this.dir, file), "--ticks", String(ticks)).trim().split("\n");
    return lines.map((line) => JSON.parse(line)).flatMap((e) => (e.event === "log" ? e.message : []));
  }

  async drag(from: Locator, to: Locator | { x: number; y: number }) {
    await from.hover();
    const end = "x" in to ? to : await middleOf(to);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 3 });
    await this.page.mouse.up();
  }

  async moveNode(id: string, x: number, y: number) {
    const header = this.node(id).locator("header");
    await header.hover();
    const start = await middleOf(header);
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(start.x + x, start.y + y, { steps: 3 });
    await this.page.mouse.up();
  }

  /** Clicks an entry of the node menu that is open. */
  async pick(name: string) {
    await this.page.locator(".node-menu").getByRole("option", { name }).first().click();
  }

  async type(field: Locator, text: string) {
    await field.fill(text);
    await field.press("Enter");
  }

  async save() {
    await this.button("Save").click();
    await eventually(() => this.page.getByRole("img", { name: "unsaved" }).count()).toBe(0);
  }
}

/** Returns a function that starts a studio for one test. Any error in the page fails that test. */
export function studios() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());
  return async (files: Parameters<typeof folderOf>[0] = {}, prepare?: (page: Page) => Promise<unknown>) => {
    const dir = folderOf(files);
    const server = await serveWeft("studio", "--no-open", dir);
    const context = await browser.newContext({ viewport: { width: 1500, height: 900 }, reducedMotion: "reduce" });
    context.setDefaultTimeout(patience);
    const errors: string[] = [];
    context.on("weberror", (e) => errors.push(String(e.error())));
    onTestFinished(async () => {
      await context.close();
      await server.stop();
      rmSync(dir, { recursive: true, force: true });
      expect(errors).toEqual([]);
    });
    const page = await context.newPage();
    await prepare?.(page);
    await page.goto(server.url);
    return new Studio(page, dir, server.url);
  };
}
