// Colours a script by the language server's semantic tokens. Between its answers, they move with the text.
import { LSPPlugin } from "@codemirror/lsp-client";
import { RangeSetBuilder, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";

export const recolour = StateEffect.define<null>();
const setColours = StateEffect.define<DecorationSet>();

const marks = StateField.define({
  create: () => Decoration.none,
  update: (now, { effects, changes }) => effects.find((e) => e.is(setColours))?.value ?? now.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** Each token is five numbers: lines since the last, columns since it, length, type and modifiers. */
function decode(data: number[], types: string[], doc: Text): DecorationSet {
  const styles = types.map((type) => Decoration.mark({ class: `token-${type}` }));
  const builder = new RangeSetBuilder<Decoration>();
  let [line, column] = [1, 0];
  for (let i = 0; i < data.length; i += 5) {
    const [lines = 0, columns = 0, length = 0, type = 0] = data.slice(i, i + 4);
    [line, column] = [line + lines, lines > 0 ? columns : column + columns];
    const style = styles[type];
    if (style && line <= doc.lines)
      builder.add(doc.line(line).from + column, doc.line(line).from + column + length, style);
  }
  return builder.finish();
}

/** Asks once at a time, and again if the text has changed meanwhile. */
const asking = ViewPlugin.define((view) => {
  let [busy, stale, destroyed] = [false, true, false];
  const ask = async () => {
    const plugin = LSPPlugin.get(view);
    if (busy || !stale || destroyed || !plugin) return;
    [busy, stale] = [true, false];
    const { client, uri } = plugin;
    client.sync();
    const tokens = await client
      .request<object, { data: number[] }>("textDocument/semanticTokens/full", { textDocument: { uri } })
      .catch(() => undefined); // with no connection, the colours wait for the next
    const types = client.serverCapabilities?.semanticTokensProvider?.legend.tokenTypes;
    if (tokens && types && !stale && !destroyed) {
      view.dispatch({ effects: setColours.of(decode(tokens.data, types, view.state.doc)) });
    }
    busy = false;
    ask();
  };
  setTimeout(ask);
  return {
    update({ docChanged, transactions }) {
      if (!docChanged && !transactions.some(({ effects }) => effects.some((e) => e.is(recolour)))) return;
      stale = true;
      setTimeout(ask);
    },
    destroy() {
      destroyed = true;
    },
  };
});

export const colours = [marks, asking];
