// Starts `weft lsp`, and adds the commands that run the weft command. The server alone decides what is a script.
import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

/** Where a script is: its project's folder, and its path from there. */
interface Location {
  project: string;
  file: string;
}

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const bundled = context.asAbsolutePath(process.platform === "win32" ? "weft.exe" : "weft");
  const command = vscode.workspace.getConfiguration("weft").get<string>("path") || bundled;
  const files = "**/*.{txt,TXT,json,route,claims,esgraph,esscene,esprefab,esfsm,esbt}";
  const server = new LanguageClient(
    "weft",
    "Weft",
    { command, args: ["lsp"] },
    { documentSelector: [{ scheme: "file", pattern: files }] },
  );
  client = server;
  await server.start();

  const locate = (document: vscode.TextDocument) =>
    server.sendRequest<Location | null>("weft/locate", { uri: server.code2ProtocolConverter.asUri(document.uri) });

  async function recognise(document: vscode.TextDocument): Promise<void> {
    if (document.languageId === "plaintext" && (await locate(document))) {
      await vscode.languages.setTextDocumentLanguage(document, "weft");
    }
  }

  /** A file may become a script after it is opened, once a weft.json is made or mended. */
  const recogniseAll = () => Promise.all(vscode.workspace.textDocuments.map(recognise));

  /** Makes a command that acts on the script in front, once all that it may read is saved. */
  const onScript = (act: (where: Location, line: number) => Promise<void>) => async () => {
    const editor = vscode.window.activeTextEditor;
    const where = editor && (await locate(editor.document));
    if (!where) {
      void vscode.window.showInformationMessage("Open a script of a Weft project first.");
    } else if (await vscode.workspace.saveAll()) {
      await act(where, editor.selection.active.line + 1);
    }
  };

  context.subscriptions.push(
    vscode.workspace.onDidOpenTextDocument(recognise),
    vscode.workspace.onDidSaveTextDocument(recogniseAll),
    vscode.commands.registerCommand(
      "weft.play",
      onScript((where, line) => play(command, where, line)),
    ),
    vscode.commands.registerCommand(
      "weft.map",
      onScript((where) => showMap(command, where)),
    ),
  );
  await recogniseAll();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}

let playing: vscode.Terminal | undefined;

async function play(command: string, where: Location, line: number): Promise<void> {
  playing?.dispose();
  playing = vscode.window.createTerminal({
    name: "Weft",
    shellPath: command,
    shellArgs: ["play", where.project, "--watch", `--start=${where.file}:${line}`],
    isTransient: true,
  });
  playing.show();
}

async function showMap(command: string, where: Location): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "weft-map-"));
  const page = join(folder, "map.html");
  const searching = { location: vscode.ProgressLocation.Notification, title: "Searching the story's routes" };
  // The command fails when it finds a trap, and still writes the map.
  const complaint = await vscode.window.withProgress(
    searching,
    () =>
      new Promise<string>((resolve) => {
        execFile(command, ["explore", where.project, "--html", page], (error, _, stderr) =>
          resolve(stderr || `${error}`),
        );
      }),
  );
  try {
    const html = await readFile(page, "utf8");
    const panel = vscode.window.createWebviewPanel("weft.map", "Story map", vscode.ViewColumn.Beside, {
      enableScripts: true,
      localResourceRoots: [],
    });
    panel.webview.html = html;
  } catch {
    void vscode.window.showErrorMessage(`There is no map: ${complaint}`);
  } finally {
    await rm(folder, { recursive: true });
  }
}
