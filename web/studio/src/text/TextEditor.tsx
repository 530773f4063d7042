import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { diff } from "@codemirror/merge";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type StateEffect, Transaction } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { useEffect, useRef, useState } from "react";
import { changeText, flush, useDocuments } from "../documents";
import { jointAhead, swap } from "../files/joint";
import { askToRename } from "../files/renaming";
import { editAsText } from "../files/saving";
import { play, setBreakpoints, toggleBreakpoint, useDebug } from "../play/store";
import { explain, isDialogueText, useProject } from "../project";
import type { Place, Problem } from "../protocol";
import { Tool } from "../shell/controls";
import { attempt } from "../shell/notices";
import { request } from "../socket";
import { dataLanguage } from "./data";
import { scriptLanguage } from "./language";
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

/** Renames the label, variable or character at the cursor. */
function renameAtCursor(path: string, { state }: EditorView) {
  const line = state.doc.lineAt(state.selection.main.head);
  const column = [...state.sliceDoc(line.from, state.selection.main.head)].length + 1;
  flush();
  attempt(request("named", { path, line: line.number, column }).then(askToRename));
}

/** Takes undo or redo from the editor, if the next step is a change to several files. */
const travelJointly = (path: string, from: "past" | "future") => () => {
  const joint = jointAhead(path, from);
  swap(joint, from === "past");
  return joint !== undefined;
};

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
    indentUnit.of("    "),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": path }),
    isDialogueText(path) ? scriptLanguage(path) : dataLanguage,
    keymap.of([
      { key: "Mod-Enter", run: always((view) => play({ file: path, line: cursorLine(view) })) },
      { key: "F9", run: always((view) => toggle(cursorLine(view))) },
      { key: "F2", run: always((view) => renameAtCursor(path, view)) },
      { key: "Mod-z", run: travelJointly(path, "past"), shift: travelJointly(path, "future") },
      { key: "Mod-y", run: travelJointly(path, "future") },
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
function replaceText(view: EditorView, text: string, undoable: boolean) {
  const old = view.state.doc.toString();
  if (old === text) return;
  const changes = diff(old, text, { timeout: 200 }).map((c) => ({
    from: c.fromA,
    to: c.toA,
    insert: text.slice(c.fromB, c.toB),
  }));
  view.dispatch({ changes, annotations: Transaction.addToHistory.of(undoable) });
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
    // A file's row keeps the keys that rename and delete it, and the game keeps its own.
    if (!document.activeElement?.closest("nav, .play") && !useDocuments.getState().reveal?.quietly) view.focus();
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
    const isJoint = jointAhead(path, "past") ?? jointAhead(path, "future");
    if (text === useDocuments.getState().docs[path]?.value) replaceText(view, text, !isJoint);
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
  // The editor follows the line that is playing, unless someone is typing in it.
  useEffect(() => {
    if (!line || view.hasFocus) return;
    view.dispatch({ effects: EditorView.scrollIntoView(lineStart(view.state, line), { yMargin: 80 }) });
  }, [view, line]);

  const reveal = useDocuments((s) => s.reveal);
  useEffect(() => {
    if (reveal?.file !== path) return;
    const anchor = lineStart(view.state, reveal.line ?? 1);
    view.dispatch({
      selection: reveal.quietly ? undefined : { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    if (!reveal.quietly) view.focus();
    useDocuments.setState({ reveal: undefined });
  }, [view, path, reveal]);

  const isScript = useProject((s) => s.scripts.includes(path));
  const asText = useDocuments((s) => s.docs[path]?.asText);
  return (
    <div className="editor">
      {asText && (
        <div className="toolbar" role="toolbar" aria-label="Text">
          <span className="spring" />
          <Tool icon="settings" label="Back to the editor" wide onClick={() => attempt(editAsText(path, false))} />
        </div>
      )}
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
          <small>
            Click left of a line's number for a breakpoint. Ctrl+Space completes. F2 renames. F12 goes to a definition.
          </small>
        </div>
      )}
      <div ref={host} className="text" />
    </div>
  );
}
