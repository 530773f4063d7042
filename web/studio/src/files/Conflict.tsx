import { MergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { useCallback, useState } from "react";
import { contentOf, type Doc, removeTab } from "../documents";
import { baseName } from "../project";
import { Icon } from "../shell/controls";
import { attempt } from "../shell/notices";
import { asText, resolve } from "./saving";

function Comparison({ mine, disk }: { mine: string; disk: string }) {
  const mount = useCallback(
    (parent: HTMLDivElement) => {
      const side = (doc: string) => ({
        doc,
        extensions: [lineNumbers(), EditorState.readOnly.of(true), EditorView.lineWrapping],
      });
      const view = new MergeView({ parent, a: side(mine), b: side(disk), collapseUnchanged: { margin: 4 } });
      return () => view.destroy();
    },
    [mine, disk],
  );
  return (
    <section className="comparison" aria-label="Comparison">
      <header>
        <h3>Mine</h3>
        <h3>On disk</h3>
      </header>
      <div ref={mount} className="text" />
    </section>
  );
}

/** Asks what to do about a file that is gone, or whose changes on disk clash with those here. */
export function Conflict({ doc: { path, conflict, value, kind, dirty } }: { doc: Doc }) {
  const [comparing, setComparing] = useState(false);
  if (!conflict) return null;
  const button = (label: string, run: () => void) => (
    <button type="button" className="outlined" onClick={run}>
      {label}
    </button>
  );
  const clash = "has changed on disk, and has unsaved edits here that clash with that.";
  return (
    <>
      <div className="banner" role="alert">
        <Icon name="warning" />
        <span>
          {baseName(path)} {conflict.rev ? clash : "is no longer on disk."}
        </span>
        {conflict.rev && button(comparing ? "Hide" : "Compare", () => setComparing(!comparing))}
        {button("Keep mine", () => attempt(resolve(path, "mine")))}
        {conflict.rev && button("Load from disk", () => attempt(resolve(path, "disk")))}
        {!conflict.rev && !dirty && button("Close", () => removeTab(path))}
      </div>
      {comparing && conflict.rev && (
        <Comparison mine={asText(value)} disk={asText(contentOf(conflict, kind) ?? conflict.text)} />
      )}
    </>
  );
}
