import { Handle, type NodeProps, Position } from "@xyflow/react";
import { createContext, memo, useContext } from "react";
import { change } from "../documents";
import { type Json, numberOf, own, textOf } from "../json";
import { stoppedAt, toggleBreakpoint, useDebug } from "../play/store";
import { shortName, useProject } from "../project";
import type { Port } from "../protocol";
import { Icon, type IconName, Tool } from "../shell/controls";
import { Choice, ValueField } from "../shell/fields";
import { listFor, meaningOf } from "../shell/Names";
import { isPin, labelOf, type Pin, pinTop } from "./face";
import { useGlow } from "./glow";
import { dropWires, idOf, literal, setLiteral } from "./model";
import type { GraphNode, NodeData } from "./picture";

/** How much of a node is drawn: from afar no fields or labels, and in the overview of a large graph no pins either. */
export type Level = "near" | "far" | "overview";

export const Detail = createContext<Level>("near");

/** What a node's settings can be set to. */
export const Choices = createContext({ variables: [] as string[], graphs: [] as string[] });

const maxSequencePins = 16;

const groupIcons: Record<string, IconName> = {
  Events: "event",
  Flow: "flow",
  Variables: "value",
  Values: "value",
  Graphs: "graph",
};

export const groupIcon = (group: string) => groupIcons[group] ?? "verb";

const setter =
  ({ path, node }: NodeData, name: string) =>
  (value: Json | undefined) =>
    change(path, (graph) => setLiteral(graph, idOf(node), name, value));

function PinCount({ data: { path, node, shape } }: { data: NodeData }) {
  const now = Math.min(Math.max(Math.floor(numberOf(literal(node, "count"), shape.exec.length)), 1), maxSequencePins);
  const id = idOf(node);
  const set = (count: number) =>
    change(path, (graph) =>
      dropWires(setLiteral(graph, id, "count", count), (w) => w.from === id && Number(w.fromPort) >= count),
    );
  return (
    <span className="stepper nodrag">
      <Tool icon="minus" label="Remove a pin" disabled={now <= 1} onClick={() => set(now - 1)} />
      {now}
      <Tool icon="plus" label="Add a pin" disabled={now >= maxSequencePins} onClick={() => set(now + 1)} />
    </span>
  );
}

function Setting({ data, setting: { name, type } }: { data: NodeData; setting: Port }) {
  const { variables, graphs } = useContext(Choices);
  const prefabs = useProject((s) => s.prefabs);
  const value = literal(data.node, name);
  const commit = setter(data, name);
  const choice = {
    label: name,
    value: textOf(value),
    none: "(none)",
    commit: (chosen: string) => commit(chosen || undefined),
  };
  if (name === "count") return <PinCount data={data} />;
  if (name === "name") return <Choice {...choice} label="variable" choices={variables} />;
  if (name === "graph" || name === "prefab") {
    return <Choice {...choice} choices={name === "graph" ? graphs : prefabs} name={shortName} />;
  }
  return <ValueField type={type} value={value} label={name === "type" ? "event name" : name} commit={commit} />;
}

function Rows({ data }: { data: NodeData }) {
  const { left, right } = data.face;
  const rows = Array.from({ length: Math.max(left.length, right.length) }, (_, row) => ({
    row,
    cell: left[row],
    out: right[row],
  }));
  return rows.map(({ row, cell, out }) => (
    <div key={row} className={`node-row ${cell && !isPin(cell) ? "setting" : ""} ${out ? "has-output" : ""}`}>
      {cell && !isPin(cell) && <Setting data={data} setting={cell.setting} />}
      {cell && isPin(cell) && <span className={cell.stray ? "stray" : ""}>{labelOf(cell)}</span>}
      {cell && isPin(cell) && cell.type !== "exec" && !cell.wired && (
        <ValueField
          type={cell.type}
          value={literal(data.node, cell.port)}
          label={cell.port}
          fallback={own(data.shape.defaults, cell.port)}
          list={listFor(meaningOf(data.shape.name, cell.port))}
          commit={setter(data, cell.port)}
        />
      )}
      {out && <span className={`output-label ${out.stray ? "stray" : ""}`}>{labelOf(out)}</span>}
    </div>
  ));
}

function PinView({ pin, row }: { pin: Pin; row: number }) {
  return (
    <Handle
      id={pin.id}
      type={pin.side}
      position={pin.side === "source" ? Position.Right : Position.Left}
      className={`pin type-${pin.type} ${pin.wired ? "wired" : ""} ${pin.stray ? "stray" : ""}`}
      style={{ top: pinTop(row) }}
      title={pin.stray ? "The node has no such pin." : `${labelOf(pin)} (${pin.type})`.trim()}
      isConnectable={!pin.stray}
    />
  );
}

export function useMarks(file: string, id: string): string {
  const active = useGlow((s) => s.nodes.has(id));
  const marks = useDebug((s) => {
    const here = (place?: { file: string; node?: string }) => place?.file === file && place.node === id;
    return `${s.breakpoints.some(here) ? "has-breakpoint" : ""} ${here(stoppedAt(s)) ? "stopped" : ""} ${here(s.halt) ? "halted" : ""}`;
  });
  return active ? `${marks} active` : marks;
}

export function Breakpoint({ file, node, marks }: { file: string; node: string; marks: string }) {
  return (
    <button
      type="button"
      className="breakpoint nodrag"
      aria-label="Breakpoint"
      aria-pressed={marks.includes("has-breakpoint")}
      title="Breakpoint (F9)"
      onClick={() => toggleBreakpoint({ file, node })}
    />
  );
}

export function NodeProblem({ severity, text }: { severity: IconName; text: string }) {
  return (
    <div className="node-problem" title={text}>
      <Icon name={severity} />
      <span>{text}</span>
    </div>
  );
}

const Body = memo(function Body({ id, data }: { id: string; data: NodeData }) {
  const { path, shape, face, severity, problems } = data;
  const detail = useContext(Detail);
  const far = detail === "far";
  const marks = `group-${shape.group || "Unknown"} ${severity ?? ""} ${useMarks(path, id)}`;
  if (detail === "overview") return <div className={`speck ${marks}`}>{face.title}</div>;
  return (
    <div className={`node ${marks}`}>
      <header title={shape.doc}>
        {!far && <Icon name={groupIcon(shape.group)} />}
        <b>{face.title}</b>
        {!far && <small>{shape.name}</small>}
      </header>
      {!far && <Rows data={data} />}
      {face.left.map((cell, row) => isPin(cell) && <PinView key={cell.id} pin={cell} row={row} />)}
      {face.right.map((pin, row) => (
        <PinView key={pin.id} pin={pin} row={row} />
      ))}
      {(shape.class === "exec" || shape.class === "entry") && <Breakpoint file={path} node={id} marks={marks} />}
      {severity && <NodeProblem severity={severity} text={problems} />}
    </div>
  );
});

/** React Flow draws this again at every step of a drag, so all the work is in Body. */
export const NodeView = ({ id, data }: NodeProps<GraphNode>) => <Body id={id} data={data} />;
