// Edits of a graph file's value. Each returns a new value, which shares all that it did not touch.
import {
  append,
  freeName,
  type Json,
  type JsonObject,
  mapList,
  numberOf,
  objectOf,
  objectsOf,
  own,
  textOf,
  withKey,
} from "../json";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export function boundsOf(nodes: { position: Point; width?: number; height?: number }[]): Box {
  const x = nodes.reduce((least, n) => Math.min(least, n.position.x), Infinity);
  const y = nodes.reduce((least, n) => Math.min(least, n.position.y), Infinity);
  const width = nodes.reduce((most, n) => Math.max(most, n.position.x + (n.width ?? 0) - x), 0);
  return { x, y, width, height: nodes.reduce((most, n) => Math.max(most, n.position.y + (n.height ?? 0) - y), 0) };
}

export interface Wire {
  from: string;
  fromPort: string;
  to: string;
  /** "" for an exec wire. */
  toPort: string;
}

export const idOf = (node: JsonObject) => textOf(node.id);

export const literal = (node: JsonObject, name: string) => own(objectOf(node.literals), name);

export const wireOf = (edge: JsonObject): Wire => ({
  from: textOf(edge.from),
  fromPort: textOf(edge.fromPort),
  to: textOf(edge.to),
  toPort: textOf(edge.toPort),
});

const noPoints: Point[] = [];

/** A wire's reroute points. They are under its key "points", which Estella and the engine ignore. */
export const pointsOf = (edge: JsonObject | undefined): Point[] =>
  edge?.points ? objectsOf(edge.points).map(({ x, y }) => ({ x: numberOf(x), y: numberOf(y) })) : noPoints;

export const withPoints = (edge: JsonObject, points: Point[]) =>
  withKey(
    edge,
    "points",
    points.length > 0 ? points.map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) })) : undefined,
  );

export const shiftPoints = (edge: JsonObject, by: Point) =>
  edge.points
    ? withPoints(
        edge,
        pointsOf(edge).map(({ x, y }) => ({ x: x + by.x, y: y + by.y })),
      )
    : edge;

/** Moves the reroute points of the wires whose two nodes are about to move. If they move apart, the points go. */
function carryPoints(graph: JsonObject, to: Map<string, Point>): JsonObject {
  const nodes = nodesOf(graph);
  const shiftOf = (id: string) => {
    const [was, now] = [nodes.get(id), to.get(id)];
    return was && now && { x: now.x - numberOf(was.x), y: now.y - numberOf(was.y) };
  };
  return mapList(graph, "edges", (edge) => {
    const [a, b] = edge.points ? [shiftOf(textOf(edge.from)), shiftOf(textOf(edge.to))] : [];
    if (!a || !b) return edge;
    return Math.hypot(a.x - b.x, a.y - b.y) < 2 ? shiftPoints(edge, a) : withPoints(edge, []);
  });
}

/** The nodes by id. Of two with one id the first counts, as it does for the engine. */
export function nodesOf(graph: JsonObject): Map<string, JsonObject> {
  const nodes = new Map<string, JsonObject>();
  for (const node of objectsOf(graph.nodes)) if (!nodes.has(idOf(node))) nodes.set(idOf(node), node);
  return nodes;
}

export function changeNodes(graph: JsonObject, change: (node: JsonObject, id: string) => JsonObject | undefined) {
  const first = nodesOf(graph);
  return mapList(graph, "nodes", (node) => (first.get(idOf(node)) === node ? change(node, idOf(node)) : node));
}

export function withLiteral(node: JsonObject, name: string, value: Json | undefined): JsonObject {
  const literals = withKey(objectOf(node.literals), name, value);
  return withKey(node, "literals", Object.keys(literals).length > 0 ? literals : undefined);
}

export const setLiteral = (graph: JsonObject, id: string, name: string, value: Json | undefined) =>
  changeNodes(graph, (node, at) => (at === id ? withLiteral(node, name, value) : node));

/** An id that says what the node is, since messages and traces name it by that. */
export function newId(node: JsonObject, taken: Set<string>): string {
  const name = textOf(node.ref) || textOf(node.kind);
  return freeName(name.slice(name.lastIndexOf(".") + 1) || "node", taken);
}

/** The ids that are in use. A wire may name a node that is gone, and must not come to life on a new one. */
export function idsIn(graph: JsonObject): Set<string> {
  const ends = objectsOf(graph.edges).flatMap((edge) => [textOf(edge.from), textOf(edge.to)]);
  return new Set([...nodesOf(graph).keys(), ...ends]);
}

export const addNode = (graph: JsonObject, id: string, node: JsonObject, at: Point) =>
  append(graph, "nodes", { id, ...node, x: Math.round(at.x), y: Math.round(at.y) });

export const dropWires = (graph: JsonObject, drop: (wire: Wire, edge: JsonObject) => boolean) =>
  mapList(graph, "edges", (edge) => (drop(wireOf(edge), edge) ? undefined : edge));

export function addWires(graph: JsonObject, wires: JsonObject[]): JsonObject {
  const taken = new Set(objectsOf(graph.edges).map(idOf));
  const named = wires.map((edge) => {
    const { from, fromPort, to, toPort } = wireOf(edge);
    const id = freeName(`${from}.${fromPort}->${to}${toPort && `.${toPort}`}`, taken);
    taken.add(id);
    return { id, ...withKey(edge, "id", undefined) };
  });
  return append(graph, "edges", ...named);
}

/** An exec pin has one wire out, and an input has one wire in. */
export const rivals = (old: Wire, wire: Wire) =>
  wire.toPort === ""
    ? old.from === wire.from && old.fromPort === wire.fromPort
    : old.to === wire.to && old.toPort === wire.toPort;

/** Adds a wire in place of its rival. */
export const connect = (graph: JsonObject, wire: Wire) =>
  addWires(
    dropWires(graph, (old) => rivals(old, wire)),
    [{ ...wire }],
  );

export function remove(graph: JsonObject, nodes: Set<string>, edges: Set<JsonObject>): JsonObject {
  const left = changeNodes(graph, (node, id) => (nodes.has(id) ? undefined : node));
  return dropWires(left, (wire, edge) => edges.has(edge) || nodes.has(wire.from) || nodes.has(wire.to));
}

/**
 * Moves nodes to whole numbers. A node that comes back to where it was when the file
 * was opened gets the very position it had there, fraction and all, or none if it had none.
 */
export function move(graph: JsonObject, to: Map<string, Point>, home: (id: string) => [JsonObject, Point] | undefined) {
  return changeNodes(carryPoints(graph, to), (node, id) => {
    const at = to.get(id);
    if (!at) return node;
    const [was, shown] = home(id) ?? [];
    const back = (axis: "x" | "y") => shown !== undefined && Math.abs(shown[axis] - at[axis]) <= 0.501;
    if (was && back("x") && back("y")) return withKey(withKey(node, "x", was.x), "y", was.y);
    const along = (axis: "x" | "y") => (shown && back(axis) ? shown[axis] : Math.round(at[axis]));
    return { ...node, x: along("x"), y: along("y") };
  });
}
