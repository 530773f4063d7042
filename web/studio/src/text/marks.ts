// Breakpoints, which follow their lines through edits, and the line that the game is at.
import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";

class Dot extends GutterMarker {
  override elementClass = "line-breakpoint";
}

const dot = new Dot();

export const lineStart = ({ doc }: EditorState, line: number) => doc.line(Math.min(Math.max(line, 1), doc.lines)).from;

export const setBreakpointLines = StateEffect.define<number[]>();
export const setGameLine = StateEffect.define<{ line: number; stopped: boolean } | undefined>();

const breakpoints = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update(marks, { changes, effects, state }) {
    const lines = effects.find((e) => e.is(setBreakpointLines))?.value as number[] | undefined;
    if (!lines && changes.empty) return marks;
    const starts =
      lines?.map((line) => lineStart(state, line)) ??
      positions(marks).map((at) => state.doc.lineAt(changes.mapPos(at, 1)).from);
    return RangeSet.of(
      [...new Set(starts)].map((at) => dot.range(at)),
      true,
    );
  },
});

function positions(marks: RangeSet<GutterMarker>): number[] {
  const all = [];
  for (const cursor = marks.iter(); cursor.value; cursor.next()) all.push(cursor.from);
  return all;
}

export const breakpointLines = (state: EditorState) =>
  positions(state.field(breakpoints)).map((at) => state.doc.lineAt(at).number);

const gameLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects, state }) {
    for (const effect of effects) {
      if (!effect.is(setGameLine)) continue;
      if (!effect.value) return Decoration.none;
      const mark = Decoration.line({ class: effect.value.stopped ? "line-stopped" : "line-playing" });
      return Decoration.set(mark.range(lineStart(state, effect.value.line)));
    }
    return marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function debugMarks(toggle: (line: number) => void): Extension {
  const click = (view: EditorView, { from }: { from: number }) => {
    toggle(view.state.doc.lineAt(from).number);
    return true;
  };
  const column = gutter({
    class: "breakpoint-gutter",
    renderEmptyElements: true,
    markers: (view) => view.state.field(breakpoints),
    domEventHandlers: { mousedown: click },
  });
  return [breakpoints, gameLine, column];
}
