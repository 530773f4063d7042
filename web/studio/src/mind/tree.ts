// Reading and editing the value of a behaviour tree's file. Nodes that are not under the root are kept in `orphans`.
import type { TreeKind } from "../analysis";
import type { Point } from "../graph/model";
import { append, freeName, isObject, type JsonObject, objectsOf, textOf, withKey } from "../json";
import type { Outlet } from "./Board";
import { type Card, placed } from "./cards";
import { describeLeaf } from "./Leaf";

export interface TreeNode {
  /** Its id, or else its place, as the engine names it. */
  id: string;
  json: JsonObject;
  parent?: TreeNode;
  children: TreeNode[];
  orphan: boolean;
}

/** All the nodes, each after its parent. */
export function nodesOf(tree: JsonObject): TreeNode[] {
  const all: TreeNode[] = [];
  const visit = (json: JsonObject, place: string, orphan: boolean, parent?: TreeNode): TreeNode => {
    const node: TreeNode = { id: textOf(json.id) || place, json, parent, children: [], orphan };
    all.push(node);
    node.children = objectsOf(json.children).map((child, i) => visit(child, `${place}.${i}`, orphan, node));
    return node;
  };
  if (isObject(tree.root)) visit(tree.root, "root", false);
  for (const [i, orphan] of objectsOf(tree.orphans).entries()) visit(orphan, `orphan.${i}`, true);
  return all;
}

/** Lets `edit` rearrange the nodes, and writes the file that they then make. It returns the root, if that is to change. */
function rebuild(tree: JsonObject, edit: (nodes: Map<string, TreeNode>) => TreeNode | undefined): JsonObject {
  const all = nodesOf(tree);
  const nodes = new Map(all.toReversed().map((node) => [node.id, node]));
  const known = new Set(nodes.values());
  const chosenRoot = edit(nodes);
  const present = [...new Set([...all.filter((n) => !known.has(n) || nodes.has(n.id)), ...nodes.values()])];
  const tops = present.filter((node) => !node.parent);
  const root = chosenRoot ?? tops.find((node) => !node.orphan);
  const write = ({ json, children }: TreeNode): JsonObject =>
    children.length > 0 || json.children ? { ...json, children: children.map(write) } : json;
  const orphans = tops.filter((node) => node !== root).map(write);
  return withKey(
    withKey(tree, "root", root && write(root)),
    "orphans",
    orphans.length > 0 || tree.orphans ? orphans : undefined,
  );
}

function detach(node: TreeNode) {
  if (node.parent) node.parent.children = node.parent.children.filter((child) => child !== node);
  node.parent = undefined;
  node.orphan = true;
}

const isUnder = (node: TreeNode | undefined, top: TreeNode): boolean =>
  node !== undefined && (node === top || isUnder(node.parent, top));

export const changeNode = (tree: JsonObject, id: string, how: (node: TreeNode) => void) =>
  rebuild(tree, (nodes) => {
    const node = nodes.get(id);
    if (node) how(node);
    return undefined;
  });

export const moveNodes = (tree: JsonObject, to: Map<string, Point>) =>
  rebuild(tree, (nodes) => {
    for (const node of nodes.values()) node.json = placed(node.json, to.get(node.id));
    return undefined;
  });

/** Makes a node the child in one row of another. The child that was there is left loose. A wire that would close a circle is refused. */
export const connect = (tree: JsonObject, { card, row }: Outlet, to: string) =>
  rebuild(tree, (nodes) => {
    const [parent, child] = [nodes.get(card), nodes.get(to)];
    if (!parent || !child || isUnder(parent, child)) return undefined;
    const wasRoot = !child.parent && !child.orphan;
    const old = parent.children[row];
    if (old === child) return undefined;
    detach(child);
    parent.children.splice(old ? parent.children.indexOf(old) : row, 0, child);
    child.parent = parent;
    if (old) detach(old);
    return wasRoot ? [...nodes.values()].find((node) => !node.parent && isUnder(parent, node)) : undefined;
  });

export const makeRoot = (tree: JsonObject, id: string) =>
  rebuild(tree, (nodes) => {
    const node = nodes.get(id);
    if (node) detach(node);
    return node;
  });

/** Removes nodes and wires. What was under them is left loose. */
export const remove = (tree: JsonObject, ids: ReadonlySet<string>, wires: Outlet[]) =>
  rebuild(tree, (nodes) => {
    const gone = [...ids].flatMap((id) => nodes.get(id) ?? []);
    const cut = wires.flatMap(({ card, row }) => nodes.get(card)?.children[row] ?? []);
    for (const node of [...cut, ...gone, ...gone.flatMap(({ children }) => children)]) detach(node);
    for (const id of ids) nodes.delete(id);
    return undefined;
  });

export const freeId = (tree: JsonObject, node: JsonObject) =>
  freeName(textOf(node.name).replace(/.*\./, "") || textOf(node.type), new Set(nodesOf(tree).map(({ id }) => id)));

export const addNode = (tree: JsonObject, node: JsonObject) =>
  isObject(tree.root) ? append(tree, "orphans", node) : { ...tree, root: node };

export const groupOf = (type: string) => ({ action: "Actions", condition: "Queries" })[type] ?? "Flow";

/** A card's first rows are its children, in order. */
export const cardsOf = (tree: JsonObject, kinds: TreeKind[]): Card[] =>
  nodesOf(tree).map(({ id, json, parent, children, orphan }) => {
    const type = textOf(json.type);
    const kind = kinds.find(({ name }) => name === type);
    const hasRoom = kind !== undefined && (kind.children < 0 || children.length < kind.children);
    const detail = kind?.amount
      ? `${kind.amount}: ${textOf(json[kind.amount]) || 0}`
      : describeLeaf({ ...json, name: "" });
    const rows = [
      ...children.map((child, i) => ({ text: String(i + 1), to: child.id })),
      ...(hasRoom ? [{ text: "new child", to: "" }] : []),
      ...(detail ? [{ text: detail }] : []),
    ];
    const first = !parent && !orphan;
    const subtitle = orphan ? `${type}, not in the tree` : first ? `${type}, the root` : type;
    return {
      id,
      title: textOf(json.name) || type,
      subtitle,
      group: orphan ? "Unknown" : first ? "Events" : groupOf(type),
      rows,
      first,
      json,
    };
  });
