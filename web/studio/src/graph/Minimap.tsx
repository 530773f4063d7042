// React Flow's own minimap draws an element for each node, and all of them again at every step of a pan.
import { Panel, useReactFlow, useStore } from "@xyflow/react";
import { type PointerEvent, useMemo } from "react";
import { type Block, Blocks } from "./Blocks";

const size = { width: 168, height: 104, margin: 8 };

function draw<N extends Block>(nodes: N[], groupOf: (node: N) => string) {
  const span = (start: (n: N) => number, length: (n: N) => number) => {
    const from = nodes.reduce((min, n) => Math.min(min, start(n)), Infinity);
    return { from, length: nodes.reduce((max, n) => Math.max(max, start(n) + length(n)), from) - from };
  };
  const across = span(
    (n) => n.position.x,
    (n) => n.width ?? 0,
  );
  const down = span(
    (n) => n.position.y,
    (n) => n.height ?? 0,
  );
  const scale = Math.min(
    (size.width - 2 * size.margin) / across.length,
    (size.height - 2 * size.margin) / down.length,
    0.15,
  );
  const left = across.from - (size.width / scale - across.length) / 2;
  const top = down.from - (size.height / scale - down.length) / 2;
  const picture = (
    <svg viewBox={`${left} ${top} ${size.width / scale} ${size.height / scale}`} aria-label="Minimap">
      <Blocks nodes={nodes} groupOf={groupOf} />
    </svg>
  );
  return { left, top, scale, picture };
}

export function Minimap<N extends Block>({ nodes, groupOf }: { nodes: N[]; groupOf(node: N): string }) {
  const { left, top, scale, picture } = useMemo(() => draw(nodes, groupOf), [nodes, groupOf]);
  const [x, y, zoom] = useStore((s) => s.transform);
  const width = useStore((s) => s.width);
  const height = useStore((s) => s.height);
  const { setCenter } = useReactFlow();
  const go = (e: PointerEvent) => {
    if (e.buttons !== 1) return;
    e.currentTarget.setPointerCapture(e.pointerId);
    const box = e.currentTarget.getBoundingClientRect();
    setCenter(left + (e.clientX - box.x) / scale, top + (e.clientY - box.y) / scale, { zoom });
  };
  const view = {
    transform: `translate(${(-x / zoom - left) * scale}px, ${(-y / zoom - top) * scale}px)`,
    width: (width / zoom) * scale,
    height: (height / zoom) * scale,
  };
  return (
    <Panel
      position="bottom-right"
      className="minimap"
      style={{ width: size.width, height: size.height }}
      onPointerDown={go}
      onPointerMove={go}
    >
      {picture}
      <div style={view} />
    </Panel>
  );
}
