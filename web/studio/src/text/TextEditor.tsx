import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type StateEffect } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { useEffect, useRef, useState } from "react";
import { changeText, useDocuments } from "../documents";
import { play, setBreakpoints, toggleBreakpoint, useDebug } from "../play/store";
import { explain, isDialogueText, useProject } from "../project";
import type { Place, Problem } from "../protocol";
import { Tool } from "../shell/controls";
import { completion } from "./complete";
import { dataLanguage, highlighting, scriptLanguage } from "./highlight";
import { breakpointLines, debugMarks, lineStart, setBreakpointLines, setGameLine } from "./marks";

/** The editors of the tabs that are not on show, with their history. */
const resting = new Map<string, { state: EditorState; scroll: StateEffect<unknown> }>();

const cursorLine = ({ state }: EditorView) => state.doc.lineAt(state.selection.main.head).number;

const linesOf = (path: string, breakpoints: Place[]) => breakpoints.flatMap((b) => (b.file === path && b.line) || []);

function report(path: string, { docChanged, state }: ViewUpdate) {
  if (!docChanged) return;
  const text = state.doc.toString();
  if (text !== useDocuments.getState().docs[path]?.value) changeText(path, text);
  const lines = breakpointLines(state);
  const { breakpoints } = useDebug.getState();
  const before = linesOf(path, breakpoints).sort((a, b) => a - b);
  if (lines.join() === before.join()) return;
  const others = breakpoints.filter((b) => b.file !== path || !b.line);
  setBreakpoints([...others, ...lines.map((line) => ({ file: path, line }))]);
}

function extensions(path: string): Extension {
  const always = (run: (view: EditorView) => void) => (view: EditorView) => {
    run(view);
    return true;
  };
  const toggle = (line: number) => toggleBreakpoint({ file: path, line });
  return [
    debugMarks(toggle),
    lineNumbers(),
    history(),
    drawSelection(),
    highlightActiveLine(),
    highlightSelectionMatches(),
    highlighting,
    indentUnit.of("    "),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": path }),
    isDialogueText(path)
      ? [scriptLanguage, autocompletion({ override: [completion(path)], icons: false })]
      : dataLanguage,
    keymap.of([
      { key: "Mod-Enter", run: always((view) => play({ file: path, line: cursorLine(view) })) },
      { key: "F9", run: always((view) => toggle(cursorLine(view))) },
      { key: "Tab", run: acceptCompletion },
      indentWithTab,
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
    ]),
    EditorView.updateListener.of((update) => report(path, update)),
  ];
}

/** The engine counts columns in characters, and the editor in UTF-16 units. */
function diagnosticOf(state: EditorState, p: Problem): Diagnostic {
  const line = state.doc.lineAt(lineStart(state, p.line ?? 1));
  const characters = [...line.text];
  const offset = (column: number) => line.from + characters.slice(0, column).join("").length;
  const column = (p.column ?? 1) - 1;
  return {
    from: offset(column),
    to: p.length ? offset(column + p.length) : line.to,
    severity: p.severity,
    message: explain(p),
  };
}

/** Changes only what differs, so that the cursor and the breakpoints stay where they are. */
function replaceText(view: EditorView, text: string) {
  const old = view.state.doc.toString();
  if (old === text) return;
  let head = 0;
  let tail = 0;
  const shorter = Math.min(old.length, text.length);
  while (head < shorter && old[head] === text[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  view.dispatch({ changes: { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) } });
}

export function TextEditor({ path, text }: { path: string; text: string }) {
  const host = useRef<HTMLDivElement>(null);
  const [view] = useState(() => {
    const kept = resting.get(path);
    return new EditorView({
      state: kept?.state ?? EditorState.create({ doc: text, extensions: extensions(path) }),
      scrollTo: kept?.scroll,
    });
  });
  useEffect(() => {
    host.current?.append(view.dom);
    view.focus();
    return () => {
      if (useDocuments.getState().docs[path]) resting.set(path, { state: view.state, scroll: view.scrollSnapshot() });
      else resting.delete(path);
      view.destroy();
    };
  }, [view, path]);

  const breakpoints = useDebug((s) => s.breakpoints);
  useEffect(() => {
    view.dispatch({ effects: setBreakpointLines.of(linesOf(path, breakpoints)) });
  }, [view, path, breakpoints]);

  // The store is asked, since keys may have been typed since this was drawn.
  useEffect(() => {
    if (text === useDocuments.getState().docs[path]?.value) replaceText(view, text);
  }, [view, path, text]);

  const problems = useProject((s) => s.problems);
  useEffect(() => {
    const here = problems.filter((p) => p.file === path);
    view.dispatch(
      setDiagnostics(
        view.state,
        here.map((p) => diagnosticOf(view.state, p)),
      ),
    );
  }, [view, path, problems]);

  const line = useDebug((s) => s.report.stack.find((place) => place.file === path)?.line);
  const stopped = useDebug((s) => s.report.status === "stopped");
  useEffect(
    () => view.dispatch({ effects: setGameLine.of(line ? { line, stopped } : undefined) }),
    [view, line, stopped],
  );

  const reveal = useDocuments((s) => s.reveal);
  useEffect(() => {
    if (reveal?.file !== path) return;
    const anchor = lineStart(view.state, reveal.line ?? 1);
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    view.focus();
    useDocuments.setState({ reveal: undefined });
  }, [view, path, reveal]);

  const isScript = useProject((s) => s.words.scripts.some((script) => script.file === path));
  return (
    <div className="editor">
      {isScript && (
        <div className="toolbar" role="toolbar" aria-label="Script">
          <Tool
            icon="play"
            label="Play from here"
            hint="Ctrl+Enter"
            wide
            className="outlined"
            onClick={() => play({ file: path, line: cursorLine(view) })}
          />
          <span className="spring" />
          <small>Click left of a line's number for a breakpoint. Ctrl+Space completes.</small>
        </div>
      )}
      <div ref={host} className="text" />
    </div>
  );
}
