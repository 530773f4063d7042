import { useEffect, useMemo } from "react";
import { useProject } from "../project";
import type { Step } from "../protocol";
import { Tool } from "../shell/controls";
import { Choice } from "../shell/fields";
import { attempt } from "../shell/notices";
import { request } from "../socket";
import { play, useDebug } from "./store";

const resume = (step: Step) => attempt(request("resume", { step }));

/** The debugger's keys. The player's frame hands them on too. */
export function pressDebugKey(e: KeyboardEvent): void {
  const { status } = useDebug.getState().report;
  const standing = status === "paused" || status === "stopped";
  if (e.key === "F8") {
    if (status === "off") play();
    else if (standing) resume("");
    else attempt(request("pause", {}));
  } else if (e.key === "F10" && standing) resume("over");
  else if (e.key === "F11" && standing) resume(e.shiftKey ? "out" : "into");
  else return;
  e.preventDefault();
}

export function PlayBar() {
  const status = useDebug((s) => s.report.status);
  const canStep = useDebug((s) => s.report.debug && (s.report.status === "paused" || s.report.status === "stopped"));
  const target = useDebug((s) => s.target);
  const debug = useDebug((s) => s.debug);
  const scenes = useProject((s) => s.scenes);
  const graphs = useProject((s) => s.graphs);
  const scripts = useProject((s) => s.scripts);
  const targets = useMemo(() => [...scenes, ...scripts, ...graphs], [scenes, scripts, graphs]);
  useEffect(() => {
    addEventListener("keydown", pressDebugKey);
    return () => removeEventListener("keydown", pressDebugKey);
  }, []);
  const off = status === "off";
  return (
    <div className="playbar" role="toolbar" aria-label="Play and debug">
      <Tool
        icon="play"
        label={off ? "Play" : "Restart"}
        hint="saves first"
        wide
        className="go"
        onClick={() => play()}
      />
      <Choice
        label="What to play"
        none="Project"
        value={target}
        choices={targets}
        commit={(target) => useDebug.setState({ target })}
      />
      <label title="Without this, the next game runs just as a shipped one does: no breakpoints, wires or scrubber.">
        <input type="checkbox" checked={debug} onChange={() => useDebug.setState({ debug: !debug })} />
        Debug
      </label>
      <hr />
      {status === "running" || off ? (
        <Tool icon="pause" label="Pause" hint="F8" disabled={off} onClick={() => attempt(request("pause", {}))} />
      ) : (
        <Tool icon="resume" label="Continue" hint="F8" className="go" onClick={() => resume("")} />
      )}
      <Tool icon="over" label="Step over" hint="F10" disabled={!canStep} onClick={() => resume("over")} />
      <Tool icon="into" label="Step into" hint="F11" disabled={!canStep} onClick={() => resume("into")} />
      <Tool icon="out" label="Step out" hint="Shift+F11" disabled={!canStep} onClick={() => resume("out")} />
      <Tool icon="tick" label="Next tick" disabled={off} onClick={() => attempt(request("tick", {}))} />
      <Tool icon="stop" label="Stop" className="halt" disabled={off} onClick={() => attempt(request("stop", {}))} />
    </div>
  );
}
