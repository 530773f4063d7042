// What the canvas has beyond the document: the selection, and the nodes that are in mid-drag.
import type { EdgeChange, NodeChange } from "@xyflow/react";
import { useCallback, useMemo, useRef, useState } from "react";
import { change, useDocuments } from "../documents";
import { type JsonObject, objectOf, parse } from "../json";
import { leaveFileRow } from "../shell/fields";
import { move, nodesOf, type Point } from "./model";
import type { GraphEdge, GraphNode, Painter, Picture } from "./picture";

type Selection = ReadonlySet<string>;

export function reselect(selection: Selection, changes: (NodeChange | EdgeChange)[]): Selection {
  const picks = changes.filter((c) => c.type === "select");
  if (picks.length === 0) return selection;
  const next = new Set(selection);
  for (const { id, selected } of picks) selected ? next.add(id) : next.delete(id);
  return next;
}

/** A selection of more nodes than this, or any in the overview, is dragged as one shape, since moving each would take longer than a frame. */
const mostMovedLive = 40;

/** Returns a function that gives a changed copy of an item, and the same one each time. */
function variant<T extends object>(changed: (item: T) => T) {
  const copies = new WeakMap<T, T>();
  return (item: T): T => {
    if (!copies.has(item)) copies.set(item, changed(item));
    return copies.get(item) as T;
  };
}

const asSelected = variant<GraphNode>((node) => ({ ...node, selected: true }));
const asSelectedWire = variant<GraphEdge>((edge) => ({ ...edge, selected: true }));
// React Flow finds no pins on a speck. It takes them from the node again only if that is another object.
const asSpeck = variant<GraphNode>((node) => ({ ...node }));

/** A node in mid-drag moves by a transform, which needs no new layout. */
function slid(node: GraphNode, position: Point): GraphNode {
  const transform = `translate(${position.x - node.position.x}px, ${position.y - node.position.y}px)`;
  return { ...node, position, style: { ...node.style, transform } };
}

export function useCanvas(path: string, picture: Picture, painter: Painter, overview: boolean) {
  const [chosenNodes, setChosenNodes] = useState<Selection>(new Set());
  const [chosenWires, setChosenWires] = useState<Selection>(new Set());
  const [inHand, setInHand] = useState<Map<string, Point>>();
  const dragged = chosenNodes.size <= (overview ? 0 : mostMovedLive) ? inHand : undefined;
  const origin = useDocuments((s) => s.docs[path]?.origin ?? "");
  const opened = useMemo(() => nodesOf(objectOf(parse(origin))), [origin]);

  const moveTo = useCallback(
    (positions: Map<string, Point>) => {
      const home = (id: string): [JsonObject, Point] | undefined => {
        const node = opened.get(id);
        const at =
          typeof node?.x === "number" && typeof node.y === "number"
            ? { x: node.x, y: node.y }
            : painter.unplaced.get(id);
        return node && at && [node, at];
      };
      change(path, (graph) => move(graph, positions, home));
    },
    [path, opened, painter],
  );

  const onNodesChange = useCallback(
    (changes: NodeChange<GraphNode>[]) => {
      setChosenNodes((now) => reselect(now, changes));
      const moves = changes.filter((c) => c.type === "position");
      if (moves.length === 0) return;
      const positions = new Map(moves.flatMap((c) => (c.position ? [[c.id, c.position] as const] : [])));
      const dragging = moves.some((c) => c.dragging);
      setInHand(dragging ? positions : undefined);
      if (!dragging) moveTo(positions);
    },
    [moveTo],
  );
  const onEdgesChange = useCallback(
    (changes: EdgeChange<GraphEdge>[]) => setChosenWires((now) => reselect(now, changes)),
    [],
  );

  const nodes = useMemo(
    () =>
      Array.from(picture.nodes.values(), (whole) => {
        const plain = overview ? asSpeck(whole) : whole;
        const node = chosenNodes.has(plain.id) ? asSelected(plain) : plain;
        const position = dragged?.get(node.id);
        return position ? slid(node, position) : node;
      }),
    [picture, chosenNodes, dragged, overview],
  );
  const edges = useMemo(
    () => picture.edges.map((edge) => (chosenWires.has(edge.id) ? asSelectedWire(edge) : edge)),
    [picture, chosenWires],
  );

  const selected = useMemo(() => nodes.filter((node) => node.selected), [nodes]);
  const [first] = selected;
  const to = first && !dragged && inHand?.get(first.id);
  const carried = to && { nodes: selected, by: { x: to.x - first.position.x, y: to.y - first.position.y } };

  const select = useCallback((ids: Iterable<string>) => {
    leaveFileRow();
    setChosenNodes(new Set(ids));
    setChosenWires(new Set());
  }, []);

  // For handlers that must stay the same function from one drawing to the next.
  const latest = useRef({ picture, nodes, edges });
  latest.current = { picture, nodes, edges };
  return { nodes, edges, dragged, carried, onNodesChange, onEdgesChange, select, moveTo, latest };
}

export type Canvas = ReturnType<typeof useCanvas>;
