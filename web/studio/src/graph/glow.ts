// Which nodes and wires of the graph on show are active in the running game.
import { useEffect } from "react";
import { create } from "zustand";
import { push } from "../lists";
import { useDebug } from "../play/store";
import type { Report } from "../protocol";
import type { GraphEdge, Picture } from "./picture";

export const useGlow = create(() => ({ nodes: new Set<string>(), wires: new Set<string>() }));

/** The engine reports the exec nodes that ran. Each has read all its inputs, and so have the pure nodes behind those. */
function glowOf(active: Report["active"], picture: Picture, into: Map<string, GraphEdge[]>) {
  const nodes = new Set(active.map((a) => a.node));
  const wires = new Set<string>();
  for (const { from, node } of active) {
    for (const e of into.get(node) ?? []) if (e.data?.type === "exec" && e.source === from) wires.add(e.id);
  }
  for (const node of nodes) {
    for (const e of into.get(node) ?? []) {
      if (e.data?.type !== "exec") wires.add(e.id);
      if (picture.nodes.get(e.source)?.data.shape.class === "pure") nodes.add(e.source);
    }
  }
  return { nodes, wires };
}

export function useGlowing(path: string, picture: Picture): void {
  useEffect(() => {
    const into = new Map<string, GraphEdge[]>();
    for (const e of picture.edges) push(into, e.target, e);
    const light = ({ report }: { report: Report }) => {
      const active = report.active.filter((a) => a.file === path);
      if (active.length > 0 || useGlow.getState().nodes.size > 0) useGlow.setState(glowOf(active, picture, into));
    };
    light(useDebug.getState());
    return useDebug.subscribe(light);
  }, [path, picture]);
}
