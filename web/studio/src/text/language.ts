// The script editor's side of the language server, which knows the syntax. Its messages go over the studio's one socket.
import { autocompletion } from "@codemirror/autocomplete";
import {
  formatKeymap,
  hoverTooltips,
  LSPClient,
  LSPPlugin,
  serverCompletionSource,
  signatureHelp,
} from "@codemirror/lsp-client";
import { EditorState, type Extension } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { show } from "../documents";
import { attempt } from "../shell/notices";
import { listen, request } from "../socket";
import { colours, recolour } from "./colours";

const root = "file:///";
const uriOf = (path: string) => root + path.split("/").map(encodeURIComponent).join("/");

// The first answer waits for the whole project to load.
const client = new LSPClient({ rootUri: root, timeout: 60_000 });
const hearers = new Set<(message: string) => void>();

listen("language", (message) => {
  for (const hear of hearers) hear(message);
});

// Each connection has a new server.
listen("connected", (connected) => {
  client.disconnect();
  if (!connected) return;
  client.connect({
    send: (text) => attempt(request("language", { text })),
    subscribe: (hear) => hearers.add(hear),
    unsubscribe: (hear) => hearers.delete(hear),
  });
  for (const file of client.workspace.files) file.getView()?.dispatch({ effects: recolour.of(null) });
});

interface Location {
  uri: string;
  range: { start: { line: number } };
}

async function goToDefinition(view: EditorView) {
  const plugin = LSPPlugin.get(view);
  if (!plugin) return;
  client.sync();
  const place = { textDocument: { uri: plugin.uri }, position: plugin.toPosition(view.state.selection.main.head) };
  const [found] = await client.request<object, Location[]>("textDocument/definition", place);
  if (found) show({ file: decodeURIComponent(found.uri.slice(root.length)), line: found.range.start.line + 1 });
}

/** Colours, completion, hovers, signatures, going to a definition and formatting, for one script. */
export const scriptLanguage = (path: string): Extension => [
  client.plugin(uriOf(path), "weft"),
  colours,
  autocompletion({ override: [serverCompletionSource], icons: false }),
  hoverTooltips(),
  signatureHelp(),
  EditorState.languageData.of(() => [{ commentTokens: { line: "//" } }]),
  keymap.of([
    ...formatKeymap,
    {
      key: "F12",
      run(view) {
        attempt(goToDefinition(view));
        return true;
      },
    },
  ]),
];
