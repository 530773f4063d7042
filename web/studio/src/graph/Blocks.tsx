import type { Point } from "./model";

export interface Block {
  position: Point;
  width?: number;
  height?: number;
}

/** Nodes as plain rectangles, in one path for each colour. */
export function Blocks<N extends Block>({ nodes, groupOf }: { nodes: N[]; groupOf(node: N): string }) {
  const paths = new Map<string, string>();
  for (const node of nodes) {
    const { position, width = 0, height = 0 } = node;
    const group = groupOf(node);
    paths.set(group, `${paths.get(group) ?? ""}M${position.x} ${position.y}h${width}v${height}h${-width}z`);
  }
  return Array.from(paths, ([group, d]) => <path key={group} className={`block ${group}`} d={d} />);
}
