// What can be done with the selection, and the keys that do it.
import { useReactFlow } from "@xyflow/react";
import { type RefObject, useEffect, useMemo } from "react";
import { change, useDocuments } from "../documents";
import { type JsonObject, objectOf } from "../json";
import { toggleBreakpoint } from "../play/store";
import { isForEditor, isTyping } from "../shell/fields";
import { attempt } from "../shell/notices";
import { layOutAmong } from "./arrange";
import { addComment } from "./Comments";
import { makeCallable } from "./callers";
import { copy, paste } from "./clipboard";
import { dropWires, type Point, remove } from "./model";
import { classOf } from "./picture";
import type { Canvas } from "./useCanvas";

export const framing = { padding: 0.12, maxZoom: 1 };

/** `aim` gives the point of the canvas where something new should go. */
export function useCommands(path: string, { latest, select, moveTo }: Canvas, aim: RefObject<() => Point>) {
  const { fitView } = useReactFlow();
  const commands = useMemo(() => {
    const chosen = () => latest.current.nodes.filter((node) => node.selected);
    const copied = () => {
      const graph = objectOf(useDocuments.getState().docs[path]?.value);
      return chosen().length > 0 ? copy(graph, new Map(chosen().map((node) => [node.id, node.position]))) : "";
    };
    const pasteAt = (text: string, at: Point) =>
      change(path, (graph) => {
        const [pasted, ids] = paste(graph, text, at);
        if (ids.length > 0) select(ids);
        return pasted;
      });
    const corner = (nodes: { position: Point }[], by = 0) => ({
      x: nodes.reduce((x, n) => Math.min(x, n.position.x), Infinity) + by,
      y: nodes.reduce((y, n) => Math.min(y, n.position.y), Infinity) + by,
    });
    return {
      copied,
      paste: (text: string) => pasteAt(text, aim.current()),
      duplicate: () => pasteAt(copied(), corner(chosen(), 40)),
      selectAll: () => select(latest.current.picture.nodes.keys()),
      selectNone: () => select([]),
      frame: () => fitView({ ...framing, nodes: chosen().length > 0 ? chosen() : undefined }),
      comment: () => change(path, (graph) => addComment(graph, chosen(), aim.current())),
      makeCallable: () => attempt(makeCallable(path, latest.current.picture, chosen())),
      remove() {
        const wires = latest.current.edges.filter((edge) => edge.selected).map((edge) => edge.data?.edge as JsonObject);
        change(path, (graph) => remove(graph, new Set(chosen().map((node) => node.id)), new Set(wires)));
        select([]);
      },
      unwire() {
        const ids = new Set(chosen().map((node) => node.id));
        change(path, (graph) => dropWires(graph, (wire) => ids.has(wire.from) || ids.has(wire.to)));
      },
      breakpoint() {
        for (const { id, data } of chosen())
          if (data.shape.class !== "pure") toggleBreakpoint({ file: path, node: id });
      },
      arrange() {
        const nodes = chosen().length > 1 ? chosen() : latest.current.nodes;
        const others = nodes === latest.current.nodes ? [] : latest.current.nodes.filter((node) => !node.selected);
        moveTo(layOutAmong(nodes, others, latest.current.edges, classOf));
        fitView({ ...framing, nodes });
      },
    };
  }, [path, latest, select, moveTo, fitView, aim]);

  useEffect(() => {
    const plain: Record<string, () => unknown> = {
      delete: commands.remove,
      backspace: commands.remove,
      escape: commands.selectNone,
      c: commands.comment,
      f: commands.frame,
      f9: commands.breakpoint,
    };
    const withControl: Record<string, () => unknown> = { a: commands.selectAll, d: commands.duplicate };
    const press = (e: KeyboardEvent) => {
      const command = (e.ctrlKey || e.metaKey ? withControl : plain)[e.key.toLowerCase()];
      if (!command || !isForEditor(e)) return;
      e.preventDefault();
      command();
    };
    const clipboard = (e: ClipboardEvent) => {
      if (isTyping(e.target) && isTyping(document.activeElement)) return;
      if (e.type === "paste") return commands.paste(e.clipboardData?.getData("text/plain") ?? "");
      const text = commands.copied();
      if (!text) return;
      e.preventDefault();
      e.clipboardData?.setData("text/plain", text);
      if (e.type === "cut") commands.remove();
    };
    const listening = new AbortController();
    addEventListener("keydown", press, listening);
    for (const type of ["copy", "cut", "paste"] as const) document.addEventListener(type, clipboard, listening);
    return () => listening.abort();
  }, [commands]);
  return commands;
}
