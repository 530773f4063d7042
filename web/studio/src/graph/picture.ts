// Turns a graph file into React Flow's nodes and edges. What has not changed stays the same object, so it is not drawn again.
import type { Edge, Node } from "@xyflow/react";
import { type JsonObject, objectsOf, own, textOf } from "../json";
import { push } from "../lists";
import { explain } from "../project";
import type { Analysis, Drawing, Problem, Shape } from "../protocol";
import { layOut } from "./arrange";
import { type Face, faceOf, fits, handleAt, isPin, type Pin, pinId, pinTop } from "./face";
import { nodesOf, type Point, wireOf } from "./model";

export type NodeData = {
  path: string;
  node: JsonObject;
  shape: Shape;
  face: Face;
  severity?: Problem["severity"];
  problems: string;
};
export type GraphNode = Node<NodeData, "node">;
export type GraphEdge = Edge<{ edge: JsonObject; type: Pin["type"]; broken: boolean }, "wire">;

export interface Picture {
  nodes: Map<string, GraphNode>;
  edges: GraphEdge[];
}

/** The shape of a node that the engine has not seen yet. */
export const blankShape = (name: string): Shape => ({
  class: "",
  in: [],
  out: [],
  exec: [],
  title: name,
  name,
  group: "Pending",
  doc: "",
  settings: [],
  defaults: {},
  anyOutput: false,
});

export const findPin = (node: GraphNode | undefined, side: Pin["side"], id: string | null | undefined) =>
  node && (side === "source" ? node.data.face.right : node.data.face.left.filter(isPin)).find((pin) => pin.id === id);

export const classOf = (node: GraphNode) => node.data.shape.class;

export const groupOf = (node: GraphNode) => `group-${node.data.shape.group || "Unknown"}`;

const handlesOf = ({ left, right, width }: Face) =>
  [left, right].flatMap((cells) =>
    cells.flatMap((cell, row) => (isPin(cell) ? handleAt(cell.id, cell.side, pinTop(row), width) : [])),
  );

/** React Flow would give each node a transform, and sorting hundreds of those into layers takes the browser most of a frame. */
const placedAt = (position: Point) => ({ position, style: { transform: "none", left: position.x, top: position.y } });

const isPlaced = (node: JsonObject) => typeof node.x === "number" && typeof node.y === "number";

/** Draws one document, again and again. */
export class Painter {
  private shapes = new Map<string, Shape>();
  private interned = new Map<string, Shape>();
  private drawing?: Drawing;
  private nodes = new Map<string, [key: string, GraphNode]>();
  private edges = new WeakMap<JsonObject, GraphEdge>();
  private edgeCount = 0;
  /** Where the nodes that the file gives no position are shown. */
  readonly unplaced = new Map<string, Point>();

  constructor(private path: string) {}

  /** Gives a new node its pins until the engine has seen it. */
  expect(id: string, shape: Shape): void {
    this.shapes.set(id, shape);
  }

  private learn(drawing: Drawing) {
    if (drawing === this.drawing) return;
    this.drawing = drawing;
    const shapes = drawing.shapes.map((shape) => {
      const key = JSON.stringify(shape);
      if (!this.interned.has(key)) this.interned.set(key, shape);
      return this.interned.get(key) ?? shape;
    });
    for (const id of Object.keys(drawing.nodes)) this.shapes.set(id, shapes[own(drawing.nodes, id) ?? 0] as Shape);
  }

  paint(graph: JsonObject, drawing: Drawing, problems: Problem[], feeds: Analysis["feeds"]): Picture {
    this.learn(drawing);
    const inFile = nodesOf(graph);
    const wired = new Map<string, string[]>();
    const ends = objectsOf(graph.edges).flatMap((edge) => {
      const { from, fromPort, to, toPort } = wireOf(edge);
      if (!inFile.has(from) || !inFile.has(to)) return [];
      const shape = this.shapes.get(from);
      const exec = shape?.exec.includes(fromPort) || (toPort === "" && !shape?.out.some((p) => p.name === fromPort));
      const sourceHandle = pinId(exec, shape?.anyOutput && !exec ? (shape.out[0]?.name ?? "") : fromPort);
      const targetHandle = pinId(exec, exec ? "" : toPort);
      push(wired, from, `source ${sourceHandle}`);
      push(wired, to, `target ${targetHandle}`);
      return { edge, source: from, sourceHandle, target: to, targetHandle };
    });
    const found = new Map<string, Problem[]>();
    for (const problem of problems) if (problem.file === this.path) push(found, problem.node ?? "", problem);

    const nodes = new Map<string, GraphNode>();
    for (const [id, node] of inFile)
      nodes.set(id, this.node(id, node, [...new Set(wired.get(id))], found.get(id) ?? []));
    const edges = ends.map(({ edge, ...end }) => {
      const from = findPin(nodes.get(end.source), "source", end.sourceHandle) as Pin;
      const to = findPin(nodes.get(end.target), "target", end.targetHandle) as Pin;
      const known = nodes.get(end.source)?.data.shape.class && nodes.get(end.target)?.data.shape.class;
      return this.edge(edge, end, from.type, Boolean(known) && !fits(from, to, feeds));
    });
    return this.place({ nodes, edges });
  }

  private node(id: string, node: JsonObject, wired: string[], problems: Problem[]): GraphNode {
    const shape = this.shapes.get(id) ?? blankShape(textOf(node.ref) || textOf(node.kind));
    const said = problems.map(explain).join("\n");
    const key = `${wired.join("\n")}\n${said}`;
    const [oldKey, old] = this.nodes.get(id) ?? [];
    if (old && oldKey === key && old.data.node === node && old.data.shape === shape) return old;
    const face = faceOf(node, shape, wired);
    const severity = problems.find((p) => p.severity === "error")?.severity ?? problems[0]?.severity;
    const { width, height } = face;
    const made: GraphNode = {
      id,
      type: "node",
      ...placedAt(
        isPlaced(node) ? { x: node.x as number, y: node.y as number } : (this.unplaced.get(id) ?? { x: 0, y: 0 }),
      ),
      width,
      height,
      measured: { width, height },
      handles: handlesOf(face),
      ariaLabel: face.title,
      data: { path: this.path, node, shape, face, severity, problems: said },
    };
    this.nodes.set(id, [key, made]);
    return made;
  }

  private edge(
    edge: JsonObject,
    ends: Pick<GraphEdge, "source" | "sourceHandle" | "target" | "targetHandle">,
    type: Pin["type"],
    broken: boolean,
  ) {
    const old = this.edges.get(edge);
    const same = old?.sourceHandle === ends.sourceHandle && old?.targetHandle === ends.targetHandle;
    if (same && old?.data?.type === type && old.data.broken === broken) return old;
    // Ids in files may be missing or repeated.
    const made: GraphEdge = {
      id: old?.id ?? `wire ${this.edgeCount++}`,
      type: "wire",
      ...ends,
      data: { edge, type, broken },
    };
    this.edges.set(edge, made);
    return made;
  }

  /** Lays out the nodes that have no position, below those that have one. The file is not changed by that. */
  private place(picture: Picture): Picture {
    const all = [...picture.nodes.values()];
    const loose = new Set(all.filter((n) => !isPlaced(n.data.node) && !this.unplaced.has(n.id)));
    if (loose.size === 0) return picture;
    const top = all.reduce((y, n) => (loose.has(n) ? y : Math.max(y, n.position.y + n.data.face.height + 60)), 0);
    for (const [id, position] of layOut([...loose], picture.edges, { x: 0, y: top }, classOf)) {
      const placed = { ...(picture.nodes.get(id) as GraphNode), ...placedAt(position) };
      this.unplaced.set(id, position);
      this.nodes.set(id, [this.nodes.get(id)?.[0] ?? "", placed]);
      picture.nodes.set(id, placed);
    }
    return picture;
  }
}
