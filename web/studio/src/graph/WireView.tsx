import type { ConnectionLineComponentProps, EdgeProps } from "@xyflow/react";
import { memo } from "react";
import { change, useDocuments } from "../documents";
import { type JsonObject, mapList } from "../json";
import { useGrip } from "./Comments";
import { useGlow } from "./glow";
import { type Point, pointsOf, withPoints } from "./model";
import { findPin, type GraphEdge, type GraphNode } from "./picture";

/** A curve that leaves its output to the right and enters its input from the left, wherever the two are. */
export function curve(x1: number, y1: number, x2: number, y2: number): string {
  const bend = Math.min(Math.abs(x2 - x1) / 2 + Math.abs(y2 - y1) / 6 + (x2 < x1 ? 40 : 0), 220);
  // A level wire that runs backwards would lie hidden under its own nodes.
  const arch = x2 < x1 ? Math.min(Math.max(0, 90 - Math.abs(y2 - y1)), x1 - x2) : 0;
  return `M${x1} ${y1}C${x1 + bend} ${y1 - arch} ${x2 - bend} ${y2 - arch} ${x2} ${y2}`;
}

/** A wire's path through its reroute points. It passes each of them level, in the direction that it is going. */
export function route(from: Point, points: Point[], to: Point): string {
  if (points.length === 0) return curve(from.x, from.y, to.x, to.y);
  const all = [from, ...points, to];
  const heading = (i: number) => Math.sign((all[i + 1]?.x ?? Infinity) - (all[i - 1]?.x ?? -Infinity)) || 1;
  const legs = all.slice(1).map((b, i) => {
    const a = all[i] as Point;
    const bend = Math.min(Math.abs(b.x - a.x) / 2 + Math.abs(b.y - a.y) / 6, 120);
    return `C${a.x + bend * heading(i)} ${a.y} ${b.x - bend * heading(i + 1)} ${b.y} ${b.x} ${b.y}`;
  });
  return `M${from.x} ${from.y}${legs.join("")}`;
}

/** Gives a wire of the graph on show other reroute points. */
export const reroute = (edge: JsonObject, points: Point[]) =>
  change(useDocuments.getState().current ?? "", (graph) =>
    mapList(graph, "edges", (e) => (e === edge ? withPoints(e, points) : e)),
  );

function ReroutePoint({ edge, index, type }: { edge: JsonObject; index: number; type?: string }) {
  const points = pointsOf(edge);
  const { x, y } = points[index] as Point;
  const { by, handlers } = useGrip((by) => reroute(edge, points.with(index, { x: x + by.x, y: y + by.y })));
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the wire's menu removes its points too
    <circle
      className={`reroute nopan type-${type}`}
      cx={x + by.x}
      cy={y + by.y}
      r={6}
      {...handlers}
      onDoubleClick={(e) => {
        e.stopPropagation();
        reroute(edge, points.toSpliced(index, 1));
      }}
    />
  );
}

export const WireView = memo(function WireView({ id, sourceX, sourceY, targetX, targetY, data }: EdgeProps<GraphEdge>) {
  const active = useGlow((s) => s.wires.has(id));
  const points = pointsOf(data?.edge);
  const d = route({ x: sourceX, y: sourceY }, points, { x: targetX, y: targetY });
  return (
    <>
      <path d={d} className="wire-reach" />
      <path d={d} className={`wire type-${data?.type} ${data?.broken ? "broken" : ""} ${active ? "active" : ""}`} />
      {active && data?.type === "exec" && <path d={d} className="wire-pulse" />}
      {data &&
        [...points.keys()].map((index) => <ReroutePoint key={index} edge={data.edge} index={index} type={data.type} />)}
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
