// A node's face: its rows of pins and fields, and its size. Sizes are worked out and not measured, so a graph of any size opens at once.
import { type NodeHandle, Position } from "@xyflow/react";
import { type JsonObject, objectOf, textOf } from "../json";
import { shortName } from "../project";
import type { Analysis, DataType, Port, Shape } from "../protocol";
import { variableOf } from "./declarations";
import { literal } from "./model";

export const headerHeight = 38;
export const rowHeight = 24;
export const pinSize = 20;

export interface Pin {
  /** The id of its handle, unique on its side of the node. */
  id: string;
  /** As an edge names it. */
  port: string;
  type: DataType | "exec";
  side: "source" | "target";
  wired: boolean;
  /** A wire or a literal in the file names it, but the node has no such pin. It is drawn so that they can be seen and removed. */
  stray?: boolean;
}

export type Cell = Pin | { setting: Port };

export interface Face {
  title: string;
  left: Cell[];
  right: Pin[];
  width: number;
  height: number;
}

export const isPin = (cell: Cell): cell is Pin => "id" in cell;

export const pinId = (exec: boolean, port: string) => `${exec ? "exec" : "data"}:${port}`;

export function pinsOf(shape: Shape): Pin[] {
  const pin = (side: Pin["side"], port: string, type: Pin["type"]): Pin => ({
    id: pinId(type === "exec", port),
    port,
    type,
    side,
    wired: false,
  });
  return [
    ...(shape.class === "exec" ? [pin("target", "", "exec")] : []),
    ...shape.in.map((port) => pin("target", port.name, port.type)),
    ...shape.exec.map((port) => pin("source", port, "exec")),
    ...shape.out.map((port) => pin("source", port.name, port.type)),
  ];
}

/** Whether a wire may join two pins, by the engine's table. */
export function fits(a: Pin, b: Pin, feeds: Analysis["feeds"]): boolean {
  const [from, to] = a.side === "source" ? [a, b] : [b, a];
  if (a.side === b.side || a.stray || b.stray) return false;
  if (from.type === "exec" || to.type === "exec") return from.type === to.type;
  return feeds[from.type]?.includes(to.type) ?? false;
}

export function titleOf(node: JsonObject, shape: Shape): string {
  const variable = variableOf(node);
  const callee = node.kind === "graph.call" && textOf(literal(node, "graph"));
  if (variable) return `${node.kind === "var.get" ? "Get" : "Set"} ${variable}`;
  return callee ? `Call ${shortName(callee)}` : shape.title;
}

export const labelOf = (pin: Pin) => (pin.type === "exec" && pin.port === "then" ? "" : pin.port);

const letter = 6.1;

function fieldWidth(node: JsonObject, name: string, type: Pin["type"]): number {
  const length = textOf(literal(node, name)).length;
  return type === "bool"
    ? 20
    : Math.min(Math.max(length * letter + 18, type === "string" || type === "any" ? 72 : 46), 150);
}

function cellWidth(node: JsonObject, cell: Cell | undefined): number {
  if (!cell) return 0;
  if (!isPin(cell) && ["graph", "prefab"].includes(cell.setting.name)) return 110;
  if (!isPin(cell)) return 18 + Math.max(66, fieldWidth(node, cell.setting.name, cell.setting.type));
  const typed = cell.side === "target" && cell.type !== "exec" && !cell.wired;
  return 24 + labelOf(cell).length * letter + (typed ? fieldWidth(node, cell.port, cell.type) : 0);
}

/** `wired` holds the side and id of each pin that a wire names, with a space between. */
export function faceOf(node: JsonObject, shape: Shape, wired: string[]): Face {
  const pins = pinsOf(shape);
  for (const key of wired) {
    const [, side, id = "", kind, port = ""] = key.match(/^(\w+) ((exec|data):(.*))$/s) ?? [];
    const pin = pins.find((p) => p.side === side && p.id === id);
    if (pin) pin.wired = true;
    else
      pins.push({
        id,
        port,
        type: kind === "exec" ? "exec" : "any",
        side: side as Pin["side"],
        wired: true,
        stray: true,
      });
  }
  // A value for an input that the callee no longer has gets a field, in which it can be emptied.
  for (const port of node.kind === "graph.call" && shape.class ? Object.keys(objectOf(node.literals)) : []) {
    const isKnown = port === "graph" || pins.some((p) => p.side === "target" && p.port === port);
    if (!isKnown) pins.push({ id: pinId(false, port), port, type: "any", side: "target", wired: false, stray: true });
  }
  const on = (side: Pin["side"], exec: boolean) => pins.filter((p) => p.side === side && (p.type === "exec") === exec);
  const left: Cell[] = [
    ...on("target", true),
    ...shape.settings.map((setting) => ({ setting })),
    ...on("target", false),
  ];
  const right = [...on("source", true), ...on("source", false)];
  const rows = Math.max(left.length, right.length, 1);
  const title = titleOf(node, shape);
  let width = Math.max(128, Math.min(title.length * 7 + 44, 240), Math.min(shape.name.length * 5.6 + 44, 240));
  for (let row = 0; row < rows; row++)
    width = Math.max(width, cellWidth(node, left[row]) + cellWidth(node, right[row]) + 8);
  return { title, left, right, width: Math.ceil(width / 4) * 4, height: headerHeight + rows * rowHeight + 6 };
}

export const pinTop = (row: number) => headerHeight + row * rowHeight + (rowHeight - pinSize) / 2;

/** Tells React Flow where a pin is, which spares it from measuring. */
export const handleAt = (id: string, type: Pin["side"], y: number, nodeWidth: number): NodeHandle => ({
  id,
  type,
  position: type === "source" ? Position.Right : Position.Left,
  x: type === "source" ? nodeWidth - pinSize : 0,
  y,
  width: pinSize,
  height: pinSize,
});
