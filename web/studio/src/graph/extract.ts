// Turns some nodes of a graph into a callable graph, and a call to it, which does what they did.
//
// A node with no exec pins is worked out each time that it is read. So it goes along with whatever reads it, and is
// in both graphs if both do. Only what a node has stored, or a variable, becomes an input or an output.
import { freeName, type JsonObject, mapList, objectsOf, textOf } from "../json";
import { push } from "../lists";
import { nameOf, variableOf } from "./declarations";
import { addNode, addWires, boundsOf, idsIn, newId, remove, type Wire, wireOf } from "./model";
import { findPin, type GraphEdge, type GraphNode, type Picture } from "./picture";

const isPure = (node: GraphNode | undefined) => node?.data.shape.class === "pure";
const isExec = (edge: GraphEdge) => edge.data?.type === "exec";
const wireIn = (edge: GraphEdge) => wireOf(edge.data?.edge ?? {});

/** Some nodes, and every node with no exec pins that they read, but for those that `stays` keeps out. */
function withValues({ nodes, edges }: Picture, ids: Iterable<string>, stays = (_: GraphNode) => false): Set<string> {
  const feeders = new Map<string, GraphNode[]>();
  for (const edge of edges) push(feeders, edge.target, nodes.get(edge.source) as GraphNode);
  const found = new Set(ids);
  for (const id of found)
    for (const from of feeders.get(id) ?? []) if (isPure(from) && !stays(from)) found.add(from.id);
  return found;
}

/** A call goes on once, when all is done. So the way out of the nodes must be where every path through them ends. */
function checkWayOut({ nodes, edges }: Picture, inside: Set<string>, entry: string) {
  const next = new Map(edges.filter(isExec).map((e) => [`${wireIn(e).fromPort} ${e.source}`, e.target]));
  const seen = new Set<string>();
  const stack: [id: string | undefined, mustLeave: boolean][] = [[entry, true]];
  for (let top = stack.pop(); top; top = stack.pop()) {
    const [id, mustLeave] = top;
    if (id === undefined || !inside.has(id)) {
      if ((id !== undefined) !== mustLeave)
        throw new Error("Some paths through these nodes lead on and others do not. Select the nodes that follow too.");
      continue;
    }
    if (seen.has(`${mustLeave} ${id}`)) continue;
    seen.add(`${mustLeave} ${id}`);
    const { node, shape } = (nodes.get(id) as GraphNode).data;
    for (const pin of shape.exec) {
      const isLast = node.kind === "flow.branch" || pin === shape.exec.at(-1);
      stack.push([next.get(`${pin} ${id}`), mustLeave && isLast]);
    }
  }
}

/** Says which nodes go to the new graph and which stay, or throws why the selection cannot be called. */
function divide(picture: Picture, selected: GraphNode[]) {
  const steps = new Set(selected.filter((n) => !isPure(n)).map((n) => n.id));
  const unfit = selected.find(
    ({ data: { shape, node } }) =>
      shape.class === "" || shape.class === "entry" || node.kind === "flow.delay" || node.kind === "graph.output",
  );
  if (unfit)
    throw new Error(`A called graph cannot hold the node ${unfit.data.face.title}. Leave it out of the selection.`);
  const crossing = (inward: boolean) =>
    picture.edges.filter((e) => isExec(e) && steps.has(e.target) === inward && steps.has(e.source) !== inward);
  const [ins, outs] = [crossing(true), crossing(false)];
  const [entry, ...otherEntries] = new Set(ins.map((e) => e.target));
  const [exit, ...otherExits] = new Set(outs.map((e) => e.target));
  if (entry === undefined || otherEntries.length > 0)
    throw new Error("Select nodes that exec wires enter at one node only.");
  if (otherExits.length > 0) throw new Error("Select nodes whose exec wires all lead on to one node.");
  if (exit !== undefined) checkWayOut(picture, steps, entry);

  const taken = withValues(
    picture,
    selected.map((n) => n.id),
  );
  const kept = withValues(
    picture,
    [...picture.nodes.keys()].filter((id) => !taken.has(id)),
  );
  const variableAt = (id: string) => variableOf((picture.nodes.get(id) as GraphNode).data.node);
  const shared = new Set([...kept].map(variableAt).filter(Boolean));
  const set = [...steps].map(variableAt).find((name) => shared.has(name));
  if (set)
    throw new Error(
      `These nodes set “${set}”, which the rest of the graph uses. A called graph has its own variables.`,
    );
  const isShared = ({ id }: GraphNode) => shared.has(variableAt(id));
  const inside = withValues(
    picture,
    selected.filter((n) => !isShared(n)).map((n) => n.id),
    isShared,
  );
  const gone = new Set([...inside].filter((id) => !kept.has(id)));
  return { ins, outs, entry, exit, inside, gone };
}

/** Gives a port to each pin that some wires start at, and returns each wire's. */
function portsFor(picture: Picture, edges: GraphEdge[]) {
  const names = new Set(["then", "graph"]);
  const ports = new Map<string, { name: string; type: string; from: string; fromPort: string }>();
  const portOf = (edge: GraphEdge) => {
    const { from, fromPort } = wireIn(edge);
    const node = picture.nodes.get(from) as GraphNode;
    const type = findPin(node, "source", edge.sourceHandle)?.type ?? "any";
    const port = ports.get(`${fromPort} ${from}`) ?? {
      name: freeName(variableOf(node.data.node) || fromPort, names),
      type,
      from,
      fromPort,
    };
    ports.set(`${fromPort} ${from}`, port);
    names.add(port.name);
    return port;
  };
  const wires = edges.map((edge) => ({ ...wireIn(edge), fromPort: portOf(edge).name }));
  return { ports: [...ports.values()], wires };
}

const exec = (from: string, fromPort: string, to: string): Wire => ({ from, fromPort, to, toPort: "" });
const plain = (wires: Wire[]) => wires.map((wire) => ({ ...wire }));

/** Returns the graph with a call in place of the selection, and the new graph, which is to have the given path. */
export function extract(
  graph: JsonObject,
  picture: Picture,
  selected: GraphNode[],
  path: string,
): [caller: JsonObject, callee: JsonObject] {
  const { ins, outs, entry, exit, inside, gone } = divide(picture, selected);
  const data = picture.edges.filter((e) => !isExec(e));
  const inputs = portsFor(
    picture,
    data.filter((e) => inside.has(e.target) && !inside.has(e.source)),
  );
  const outputs = portsFor(
    picture,
    data.filter((e) => gone.has(e.source) && !gone.has(e.target)),
  );
  const moved = [...inside].map((id) => picture.nodes.get(id) as GraphNode);
  const variables = new Set(moved.map((n) => variableOf(n.data.node)));
  const { x, width } = boundsOf(moved);
  const start = (picture.nodes.get(entry) as GraphNode).position;

  const taken = idsIn(graph);
  const [call, input, output, order] = ["graph.call", "graph.input", "graph.output", "flow.sequence"].map((kind) =>
    newId({ kind }, taken),
  ) as [string, string, string, string];
  const declared = ({ ports }: typeof inputs) => ports.map(({ name, type }) => ({ name, type }));
  let callee: JsonObject = {
    version: "1.0",
    inputs: declared(inputs),
    outputs: declared(outputs),
    variables: objectsOf(graph.variables).filter((v) => variables.has(nameOf(v))),
    nodes: moved.map(({ data, position }) => ({ ...data.node, ...position })),
    edges: picture.edges.filter((e) => inside.has(e.source) && inside.has(e.target)).map((e) => e.data?.edge ?? {}),
  };
  callee = addNode(callee, input, { kind: "graph.input" }, { x: x - 400, y: start.y });
  const wires: Wire[] = inputs.wires.map((wire) => ({ ...wire, from: input }));
  if (outputs.ports.length > 0) {
    callee = addNode(callee, output, { kind: "graph.output" }, { x: x + width + 60, y: start.y });
    wires.push(...outputs.ports.map(({ name, from, fromPort }) => ({ from, fromPort, to: output, toPort: name })));
    wires.push(...outs.map((e) => ({ ...wireIn(e), to: output })));
  }
  if (outputs.ports.length > 0 && exit === undefined) {
    callee = addNode(callee, order, { kind: "flow.sequence" }, { x: x - 190, y: start.y });
    wires.push(exec(input, "then", order), exec(order, "0", entry), exec(order, "1", output));
  } else wires.push(exec(input, "then", entry));

  const rest = mapList(remove(graph, gone, new Set()), "variables", (v) =>
    variables.has(textOf(v.name)) ? undefined : v,
  );
  const caller = addWires(
    addNode(rest, call, { kind: "graph.call", literals: { graph: path } }, start),
    plain([
      ...ins.map((e) => ({ ...wireIn(e), to: call })),
      ...(exit === undefined ? [] : [exec(call, "then", exit)]),
      ...inputs.ports.map(({ name, from, fromPort }) => ({ from, fromPort, to: call, toPort: name })),
      ...outputs.wires.map((wire) => ({ ...wire, from: call })),
    ]),
  );
  return [caller, addWires(callee, plain(wires))];
}
