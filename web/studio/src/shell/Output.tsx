import { useEffect, useRef, useState } from "react";
import { show } from "../documents";
import { useDebug } from "../play/store";
import { explain, useProject } from "../project";
import { Icon, Tool } from "./controls";

const maxShown = 300;

function Problems() {
  const problems = useProject((s) => s.problems);
  if (problems.length === 0) return <p className="quiet">No problems.</p>;
  const rows = [...problems.slice(0, maxShown).entries()];
  return rows.map(([key, p]) => (
    <button key={key} type="button" className="row" onClick={() => p.file && show({ ...p, file: p.file })}>
      <Icon name={p.severity} />
      <span>{explain(p)}</span>
      <small>{p.line ? `${p.file}:${p.line}` : p.file}</small>
    </button>
  ));
}

function Log() {
  const log = useDebug((s) => s.log);
  const list = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useEffect(() => {
    if (following.current && log.length > 0) list.current?.scrollTo(0, list.current.scrollHeight);
  }, [log]);
  return (
    <div
      ref={list}
      role="log"
      className="scroll log"
      onScroll={({ currentTarget: e }) => {
        following.current = e.scrollTop + e.clientHeight > e.scrollHeight - 30;
      }}
    >
      {log.length === 0 && <p className="quiet">What the game says and logs appears here.</p>}
      {log.map((entry) => (
        <button
          key={entry.serial}
          type="button"
          className={`row log-${entry.kind}`}
          onClick={() => entry.file && show(entry)}
        >
          <small>{entry.tick}</small>
          {entry.entity && <b>{entry.entity}</b>}
          <span>{entry.text}</span>
        </button>
      ))}
    </div>
  );
}

/** The problems and the log, under the editor. */
export function Output() {
  const [tab, setTab] = useState<"problems" | "log">();
  const problems = useProject((s) => s.problems);
  const run = useDebug((s) => s.report.run);
  useEffect(() => setTab((now) => (run > 0 ? "log" : now)), [run]);
  const worst = problems.some((p) => p.severity === "error") ? "error" : "warning";
  return (
    <section className="panel output" aria-label="Output">
      <header>
        <button
          type="button"
          aria-pressed={tab === "problems"}
          onClick={() => setTab(tab === "problems" ? undefined : "problems")}
        >
          Problems <span className={`badge ${problems.length > 0 ? worst : ""}`}>{problems.length}</span>
        </button>
        <button type="button" aria-pressed={tab === "log"} onClick={() => setTab(tab === "log" ? undefined : "log")}>
          Log
        </button>
        <span className="spring" />
        {tab === "log" && <Tool icon="trash" label="Clear the log" onClick={() => useDebug.setState({ log: [] })} />}
        {tab && <Tool icon="close" label="Hide this panel" onClick={() => setTab(undefined)} />}
      </header>
      {tab === "log" && <Log />}
      {tab === "problems" && (
        <div className="scroll">
          <Problems />
        </div>
      )}
    </section>
  );
}
