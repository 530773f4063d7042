import type { ConnectionLineComponentProps, EdgeProps } from "@xyflow/react";
import { memo } from "react";
import { useGlow } from "./glow";
import { findPin, type GraphEdge, type GraphNode } from "./picture";

/** A curve that leaves its output to the right and enters its input from the left, wherever the two are. */
export function curve(x1: number, y1: number, x2: number, y2: number): string {
  const bend = Math.min(Math.abs(x2 - x1) / 2 + Math.abs(y2 - y1) / 6 + (x2 < x1 ? 40 : 0), 220);
  // A level wire that runs backwards would lie hidden under its own nodes.
  const arch = x2 < x1 ? Math.min(Math.max(0, 90 - Math.abs(y2 - y1)), x1 - x2) : 0;
  return `M${x1} ${y1}C${x1 + bend} ${y1 - arch} ${x2 - bend} ${y2 - arch} ${x2} ${y2}`;
}

export const WireView = memo(function WireView({ id, sourceX, sourceY, targetX, targetY, data }: EdgeProps<GraphEdge>) {
  const active = useGlow((s) => s.wires.has(id));
  const d = curve(sourceX, sourceY, targetX, targetY);
  return (
    <>
      <path d={d} className="wire-reach" />
      <path d={d} className={`wire type-${data?.type} ${data?.broken ? "broken" : ""} ${active ? "active" : ""}`} />
      {active && data?.type === "exec" && <path d={d} className="wire-pulse" />}
    </>
  );
});

/** The wire that is being drawn. */
export function LooseWire({
  fromNode,
  fromHandle,
  fromX,
  fromY,
  toX,
  toY,
  connectionStatus,
}: ConnectionLineComponentProps<GraphNode>) {
  const type = findPin(fromNode, fromHandle.type, fromHandle.id)?.type;
  const d = fromHandle.type === "source" ? curve(fromX, fromY, toX, toY) : curve(toX, toY, fromX, fromY);
  return <path d={d} className={`wire type-${type} ${connectionStatus === "invalid" ? "broken" : ""}`} />;
}
