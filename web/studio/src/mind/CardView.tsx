import { Handle, type NodeProps, Position } from "@xyflow/react";
import { memo } from "react";
import { pinTop } from "../graph/face";
import { Breakpoint, NodeProblem, useMarks } from "../graph/NodeView";
import { useDebug } from "../play/store";
import { explain, useProject } from "../project";
import { type CardNode, entryTop } from "./cards";

export const CardView = memo(function CardView({ id, data: { card, path } }: NodeProps<CardNode>) {
  const marks = useMarks(path, id);
  const problems = useProject((s) => s.problems).filter((p) => p.file === path && p.node === id);
  const severity = (problems.find((p) => p.severity === "error") ?? problems[0])?.severity;
  const status = useDebug((s) => s.report.active.find((a) => a.file === path && a.node === id)?.status);
  return (
    <div className={`node mind group-${card.group} ${severity ?? ""} ${marks}`}>
      <header>
        <b>{card.title}</b>
        <small>{card.subtitle}</small>
      </header>
      <Handle
        id="in"
        type="target"
        position={Position.Left}
        className="pin type-exec wired"
        style={{ top: entryTop }}
        isConnectableStart={false}
      />
      {[...card.rows.entries()].map(([row, { text, to }]) => (
        <div key={row} className={`node-row ${to === undefined ? "setting" : "has-output"}`} title={text}>
          <span className={to === undefined ? "" : `output-label ${to ? "" : "stray"}`}>{text}</span>
          {to !== undefined && (
            <Handle
              id={String(row)}
              type="source"
              position={Position.Right}
              className={`pin type-exec ${to ? "wired" : ""}`}
              style={{ top: pinTop(row) }}
            />
          )}
        </div>
      ))}
      <Breakpoint file={path} node={id} marks={marks} />
      {status && <span className={`live ${status}`}>{status}</span>}
      {severity && <NodeProblem severity={severity} text={problems.map(explain).join("\n")} />}
    </div>
  );
});
