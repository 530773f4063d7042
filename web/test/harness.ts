// What every browser test needs: the weft command, built once, and Chromium.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { expect } from "vitest";

export const repository = resolve(import.meta.dirname, "../..");

/** How long any one step may take, in milliseconds. Only a failing test waits it out. */
export const patience = Number(process.env.WEFT_PATIENCE ?? 60_000);

export const eventually = <T>(read: () => T | Promise<T>) => expect.poll(read, { timeout: patience });

let binary: string | undefined;

/** Returns the path of the weft command. Go links it again only if its source has changed. */
export function weftBinary(): string {
  if (!binary) {
    const path = join(repository, ".tools", process.platform === "win32" ? "weft.exe" : "weft");
    execFileSync("go", ["build", "-o", path, "./cmd/weft"], { cwd: repository, stdio: "inherit" });
    binary = path;
  }
  return binary;
}

/** Runs weft to its end and returns what it printed. It throws if weft fails. */
export function weft(...args: string[]): string {
  return execFileSync(weftBinary(), args, { encoding: "utf8", stdio: "pipe" });
}

/** Starts a weft command that serves pages, and waits for the address that it prints. The caller stops it, and waits, since it may be writing files. */
export function serveWeft(...args: string[]): Promise<{ url: string; stop(): Promise<unknown> }> {
  const child = spawn(weftBinary(), args, { stdio: ["ignore", "pipe", "pipe"] });
  const ended = once(child, "exit");
  const stop = () => {
    child.kill();
    return ended;
  };
  return new Promise((done, fail) => {
    let printed = "";
    const read = (chunk: Buffer) => {
      printed += chunk;
      const url = printed.match(/(http:\/\/\S+)\s/)?.[1];
      if (url) done({ url, stop });
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    child.on("exit", () => fail(new Error(`weft ${args.join(" ")} ended: ${printed}`)));
  });
}

/** Returns the browser that CHROMIUM names, else the one on the PATH. */
export function chromiumPath(): string {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((dir) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(dir, name)));
  const executablePath = process.env.CHROMIUM || onPath.find(existsSync);
  if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to the path of one.");
  return executablePath;
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: chromiumPath() });
}

/** Makes a temporary folder that holds these files. The caller removes it. */
export function folderOf(files: Record<string, string | Uint8Array> = {}): string {
  const dir = mkdtempSync(join(tmpdir(), "weft-test-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
  return dir;
}
