// Drawing wires, and adding nodes at the ends of them.
import type { Connection, FinalConnectionState } from "@xyflow/react";
import { useMemo } from "react";
import { change } from "../documents";
import type { JsonObject } from "../json";
import { useProject } from "../project";
import type { Offer } from "../protocol";
import { toast } from "../shell/notices";
import { faceOf, fits, isPin, type Pin, pinSize, pinsOf, pinTop } from "./face";
import { addNode, connect, idsIn, newId, type Point } from "./model";
import { findPin, type GraphEdge, type Painter } from "./picture";
import type { Canvas } from "./useCanvas";

/** One end of a wire. */
export interface End {
  node: string;
  pin: Pin;
}

/** The node menu, at a point of the window. */
export interface Adding extends Point {
  at?: Point;
  from?: End;
}

function join(graph: JsonObject, a: End, b: End): JsonObject {
  const [from, to] = a.pin.side === "source" ? [a, b] : [b, a];
  return connect(graph, { from: from.node, fromPort: from.pin.port, to: to.node, toPort: to.pin.port });
}

/** Of the pins that fit, a free one of the very same type is best. */
function bestPin(pins: Pin[], other: Pin): Pin | undefined {
  const fitting = pins.filter((pin) => fits(pin, other, useProject.getState().feeds));
  const free = fitting.filter((pin) => !pin.wired);
  return free.find((pin) => pin.type === other.type) ?? free[0] ?? fitting[0];
}

function refusal(a: Pin, b: Pin): string {
  if (a.side === b.side) return "A wire goes from an output, on the right of a node, to an input on the left.";
  const [from, to] = a.side === "source" ? [a, b] : [b, a];
  return `An output of type ${from.type} cannot be wired to an input of type ${to.type}.`;
}

export function useWiring(
  path: string,
  { latest, select }: Canvas,
  painter: Painter,
  openMenu: (adding: Adding) => void,
) {
  return useMemo(() => {
    const end = (node: string, side: Pin["side"], id: string | null | undefined): End | undefined => {
      const pin = findPin(latest.current.picture.nodes.get(node), side, id);
      return pin && { node, pin };
    };
    const ends = (c: Connection | GraphEdge) => [
      end(c.source, "source", c.sourceHandle),
      end(c.target, "target", c.targetHandle),
    ];
    return {
      isValidConnection(c: Connection | GraphEdge) {
        const [from, to] = ends(c);
        return Boolean(from && to && from.node !== to.node && fits(from.pin, to.pin, useProject.getState().feeds));
      },
      onConnect(c: Connection) {
        const [from, to] = ends(c);
        if (from && to) change(path, (graph) => join(graph, from, to));
      },
      onConnectEnd(e: MouseEvent | TouchEvent, { isValid, fromHandle, toHandle }: FinalConnectionState) {
        const from = fromHandle && end(fromHandle.nodeId, fromHandle.type, fromHandle.id);
        const { clientX: x, clientY: y } = "changedTouches" in e ? (e.changedTouches[0] as Touch) : e;
        const under = document.elementFromPoint(x, y);
        if (isValid || !from || !under?.closest(".react-flow__pane")) return;
        const refused = toHandle && end(toHandle.nodeId, toHandle.type, toHandle.id);
        const node = latest.current.picture.nodes.get(
          under.closest<HTMLElement>(".react-flow__node")?.dataset.id ?? "",
        );
        if (node?.id === from.node || refused?.node === from.node) return;
        if (refused) return toast(refusal(from.pin, refused.pin));
        if (!node) return openMenu({ x, y, from });
        const pin = bestPin([...node.data.face.left.filter(isPin), ...node.data.face.right], from.pin);
        if (pin) change(path, (graph) => join(graph, from, { node: node.id, pin }));
        else toast(`${node.data.face.title} has no pin that this wire fits.`);
      },
      /** With a wire, the node goes where its fitting pin is at the point. */
      add({ node, shape }: Offer, at: Point, from?: End) {
        const pin = from && bestPin(pinsOf(shape), from.pin);
        const { left, right, width } = faceOf(node, shape, []);
        const row = (pin?.side === "source" ? right : left).findIndex((cell) => isPin(cell) && cell.id === pin?.id);
        const corner = pin
          ? { x: at.x - (pin.side === "source" ? width : 0), y: at.y - pinTop(row) - pinSize / 2 }
          : at;
        change(path, (graph) => {
          const id = newId(node, idsIn(graph));
          const added = addNode(graph, id, node, corner);
          painter.expect(id, shape);
          select([id]);
          return from && pin ? join(added, from, { node: id, pin }) : added;
        });
      },
    };
  }, [path, latest, select, painter, openMenu]);
}
