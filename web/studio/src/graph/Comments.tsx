// Comment boxes. They are kept under the file's key "comments", which Estella and the engine ignore.
import { useReactFlow, ViewportPortal } from "@xyflow/react";
import { memo, type PointerEvent, useState } from "react";
import { change } from "../documents";
import {
  append,
  freeName,
  type Json,
  type JsonObject,
  listOf,
  numberOf,
  objectOf,
  objectsOf,
  textOf,
  withKey,
  withPath,
} from "../json";
import { Tool } from "../shell/controls";
import { Field } from "../shell/fields";
import { type Box, boundsOf, move, type Point } from "./model";
import type { GraphNode } from "./picture";

const margin = { side: 24, top: 52 };
const smallest = { width: 120, height: 60 };

/** Adds a comment around some nodes, or with none at a point. */
export function addComment(graph: JsonObject, nodes: GraphNode[], at: Point): JsonObject {
  const { x, y, width, height } = nodes.length > 0 ? boundsOf(nodes) : { ...at, width: 240, height: 100 };
  const id = freeName("comment", new Set(objectsOf(graph.comments).map((c) => textOf(c.id))));
  const corner = { x: Math.round(x - margin.side), y: Math.round(y - margin.top) };
  const size = { width: Math.round(width + 2 * margin.side), height: Math.round(height + margin.top + margin.side) };
  return append(graph, "comments", { id, text: "Comment", ...corner, ...size });
}

/** Follows a drag of something on the canvas that is not a node. `by` is how far it has come, in the canvas's units. */
export function useGrip(release: (by: Point) => void) {
  const { getZoom } = useReactFlow();
  const [drag, setDrag] = useState<{ start: Point; by: Point }>();
  const handlers = {
    onPointerDown(e: PointerEvent) {
      if (e.button !== 0 || (e.target as Element).closest("input, button")) return;
      e.stopPropagation();
      e.currentTarget.setPointerCapture(e.pointerId);
      setDrag({ start: { x: e.clientX, y: e.clientY }, by: { x: 0, y: 0 } });
    },
    onPointerMove(e: PointerEvent) {
      const along = (pixels: number) => Math.round(pixels / getZoom());
      if (drag) setDrag({ ...drag, by: { x: along(e.clientX - drag.start.x), y: along(e.clientY - drag.start.y) } });
    },
    onPointerUp() {
      if (drag && (drag.by.x !== 0 || drag.by.y !== 0)) release(drag.by);
      setDrag(undefined);
    },
  };
  return { by: drag?.by ?? { x: 0, y: 0 }, handlers };
}

const holds = (box: Box, { position: { x, y }, width = 0, height = 0 }: GraphNode) =>
  x >= box.x && y >= box.y && x + width <= box.x + box.width && y + height <= box.y + box.height;

interface Props {
  path: string;
  nodes: GraphNode[];
}

function Comment({ path, nodes, index, comment }: Props & { index: number; comment: JsonObject }) {
  const [editing, setEditing] = useState(false);
  const box = {
    x: numberOf(comment.x),
    y: numberOf(comment.y),
    width: numberOf(comment.width, 240),
    height: numberOf(comment.height, 120),
  };
  const write = (graph: JsonObject, fields: JsonObject) =>
    objectOf(withPath(graph, ["comments", index], { ...comment, ...fields }));
  const grown = (by: Point) => ({
    width: Math.max(box.width + by.x, smallest.width),
    height: Math.max(box.height + by.y, smallest.height),
  });
  const shifted = ({ x, y }: Point, by: Point) => ({ x: x + by.x, y: y + by.y });
  const bar = useGrip((by) => {
    const inside = new Map(nodes.filter((n) => holds(box, n)).map((n) => [n.id, shifted(n.position, by)]));
    change(path, (graph) => move(write(graph, shifted(box, by)), inside, () => undefined));
  });
  const corner = useGrip((by) => change(path, (graph) => write(graph, grown(by))));
  const remove = (graph: JsonObject) => {
    const left = listOf(graph.comments).toSpliced(index, 1);
    return withKey(graph, "comments", left.length > 0 ? left : undefined);
  };
  const text = textOf(comment.text);
  return (
    <section
      className="comment"
      aria-label={text}
      style={{ left: box.x + bar.by.x, top: box.y + bar.by.y, ...grown(corner.by) }}
    >
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the button beside it does the same */}
      <header className="nopan" {...bar.handlers} onDoubleClick={() => setEditing(true)}>
        {editing ? (
          <Field
            label="Comment"
            text={text}
            autoFocus
            onFocus={(e) => e.target.select()}
            onBlur={() => setEditing(false)}
            commit={(text) => change(path, (graph) => write(graph, { text }))}
          />
        ) : (
          <span title={text}>{text}</span>
        )}
        <Tool icon="rename" label="Edit the comment" onClick={() => setEditing(true)} />
        <Tool icon="trash" label="Delete the comment" onClick={() => change(path, remove)} />
      </header>
      <div className="corner nopan" {...corner.handlers} />
    </section>
  );
}

export const Comments = memo(function Comments({ comments, ...props }: Props & { comments: Json }) {
  return (
    <ViewportPortal>
      {[...listOf(comments).entries()].map(([index, comment]) => (
        <Comment key={index} {...props} index={index} comment={objectOf(comment)} />
      ))}
    </ViewportPortal>
  );
});
