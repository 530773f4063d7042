// Arrange. A general layered layout bends the exec wire, which is the line that a reader follows, so this one keeps
// each chain level and hangs below every node the values that it reads. It takes time in proportion to the graph.
import type { Edge, Node } from "@xyflow/react";
import type { Shape } from "../protocol";
import { boundsOf, type Point } from "./model";

const gap = { x: 56, y: 24, chains: 72 };

interface Item {
  node: Node;
  class: Shape["class"];
  /** What it feeds and what feeds it, in the order of its pins. */
  next: Item[];
  inputs: Item[];
  column: number;
  y?: number;
}

const isPure = (item: Item) => item.class === "pure";

function link<N extends Node>(nodes: N[], edges: Edge[], classOf: (node: N) => Shape["class"]): Item[] {
  const items = new Map(
    nodes.map((node): [string, Item] => [node.id, { node, class: classOf(node), next: [], inputs: [], column: 0 }]),
  );
  const rowOf = (id: string, type: string, handle: string | null | undefined) =>
    items.get(id)?.node.handles?.find((h) => h.type === type && h.id === handle)?.y ?? 0;
  const inside = edges.filter((e) => items.has(e.source) && items.has(e.target));
  const get = (id: string) => items.get(id) as Item;
  for (const e of inside.toSorted(
    (a, b) => rowOf(a.source, "source", a.sourceHandle) - rowOf(b.source, "source", b.sourceHandle),
  )) {
    get(e.source).next.push(get(e.target));
  }
  for (const e of inside.toSorted(
    (a, b) => rowOf(a.target, "target", a.targetHandle) - rowOf(b.target, "target", b.targetHandle),
  )) {
    get(e.target).inputs.push(get(e.source));
  }
  const rank = (item: Item) => (item.class === "entry" ? 0 : isPure(item) ? 2 : 1);
  return [...items.values()].sort((a, b) => rank(a) - rank(b));
}

/** Visits depth first, without recursion, since a chain can be thousands long. */
function walk(
  roots: Item[],
  onward: (item: Item) => Item[],
  enter?: (item: Item, from?: Item) => void,
  leave?: (item: Item) => void,
) {
  const seen = new Set<Item>();
  const stack: { item: Item; from?: Item; done?: boolean }[] = roots.toReversed().map((item) => ({ item }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { item, from, done } = top;
    if (done) leave?.(item);
    if (seen.has(item)) continue;
    seen.add(item);
    enter?.(item, from);
    stack.push({ item, done: true });
    for (const next of onward(item).toReversed()) stack.push({ item: next, from: item });
  }
}

/** Puts each node right of all that feeds it, but for the wires that close a cycle, and values next to their readers. */
function chooseColumns(items: Item[]) {
  const lastFirst: Item[] = [];
  walk(
    items,
    (item) => item.next,
    undefined,
    (item) => lastFirst.push(item),
  );
  const order = new Map(lastFirst.map((item, i) => [item, i]));
  const fed = (item: Item) => item.next.filter((next) => (order.get(next) ?? 0) < (order.get(item) ?? 0));
  for (const item of lastFirst.toReversed()) {
    for (const next of fed(item)) next.column = Math.max(next.column, item.column + 1);
  }
  for (const item of lastFirst) {
    if (fed(item).length > 0 && isPure(item))
      item.column = fed(item).reduce((min, n) => Math.min(min, n.column), Infinity) - 1;
  }
}

/** Returns the bottom of what it has placed. */
function chooseRows(group: Item[], top: number): number {
  const floors: number[] = [];
  const put = (item: Item, wanted: number, firstColumn = item.column) => {
    item.y = floors.slice(firstColumn, item.column + 1).reduce((y, floor) => Math.max(y, floor), wanted);
    for (let column = firstColumn; column <= item.column; column++)
      floors[column] = item.y + (column === item.column ? (item.node.height ?? 0) : 60) + gap.y;
  };
  const values = (item: Item) => item.inputs.filter((input) => isPure(input) && input.y === undefined);
  const chain = (item: Item) => item.next.filter((next) => !isPure(next) && next.y === undefined);
  const hang = (reader: Item) => walk([reader], values, (item, from) => from && put(item, from.y ?? top));
  let line: Item[] = [];
  const endLine = () => {
    const first = line[0]?.column ?? 0;
    const last = line.at(-1)?.column ?? 0;
    const y = floors.slice(first, last + 1).reduce((y, floor) => Math.max(y, floor), line[0]?.y ?? top);
    for (const [i, item] of line.entries())
      put(item, y, Math.min(item.column, (line[i - 1]?.column ?? item.column) + 1));
    line.forEach(hang);
    line = [];
  };
  walk(
    group.filter((item) => !isPure(item)),
    chain,
    (item, from) => {
      if (!from || from !== line.at(-1) || item.column <= from.column) endLine();
      item.y = from?.y ?? top;
      line.push(item);
    },
  );
  endLine();
  for (const item of group.toSorted((a, b) => b.column - a.column)) {
    if (item.y !== undefined) continue;
    put(item, top);
    hang(item);
  }
  return floors.reduce((y, floor) => Math.max(y, floor), top);
}

/** Returns positions that run left to right by what feeds what. Unconnected parts go one below another. */
export function layOut<N extends Node>(
  nodes: N[],
  edges: Edge[],
  corner: Point,
  classOf: (node: N) => Shape["class"],
): Map<string, Point> {
  const items = link(nodes, edges, classOf);
  chooseColumns(items);
  const groupOf = new Map<Item, Item[]>();
  walk(
    items,
    (item) => [...item.next, ...item.inputs],
    (item, from) => groupOf.set(item, (from && groupOf.get(from)) ?? []),
  );
  for (const item of items) groupOf.get(item)?.push(item);

  const positions = new Map<string, Point>();
  let top = corner.y;
  for (const group of new Set(groupOf.values())) {
    const widths: number[] = [];
    for (const { column, node } of group) widths[column] = Math.max(widths[column] ?? 0, (node.width ?? 0) + gap.x);
    const lefts = [corner.x];
    for (const [column, width] of widths.entries()) lefts.push((lefts[column] ?? 0) + (width ?? 0));
    top = chooseRows(group, top) + gap.chains;
    for (const { node, column, y = 0 } of group) positions.set(node.id, { x: lefts[column] ?? 0, y });
  }
  return positions;
}

/** Lays out some nodes from their top left corner. If they would then cover any of the others, they go further down. */
export function layOutAmong<N extends Node>(
  nodes: N[],
  others: N[],
  edges: Edge[],
  classOf: (node: N) => Shape["class"],
): Map<string, Point> {
  const positions = layOut(nodes, edges, boundsOf(nodes), classOf);
  const block = boundsOf(nodes.map((node) => ({ ...node, position: positions.get(node.id) as Point })));
  let top = block.y;
  for (const other of others.toSorted((a, b) => a.position.y - b.position.y)) {
    const { x, y, width, height } = boundsOf([other]);
    const covered =
      x < block.x + block.width && x + width > block.x && y < top + block.height + gap.y && y + height > top;
    if (covered) top = y + height + gap.y;
  }
  return new Map([...positions].map(([id, { x, y }]) => [id, { x, y: y + top - block.y }]));
}
