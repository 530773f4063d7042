import { memo, useCallback, useEffect, useRef, useState } from "react";
import { show } from "../documents";
import { pressSaveKey } from "../files/saving";
import { baseName, isDialogueText, shortName, useProject } from "../project";
import type { LogEntry, Place, Report } from "../protocol";
import { Icon, Tool } from "../shell/controls";
import { Choice, Field, isTyping } from "../shell/fields";
import { attempt } from "../shell/notices";
import { request } from "../socket";
import type { PlayerWindow } from "./frame";
import { pressDebugKey } from "./PlayBar";
import { toggleBreakpoint, useDebug } from "./store";

const never = new Promise<never>(() => {});

/** Asks the game on the player's behalf. A game that is gone leaves the player waiting, until its frame goes too. */
const send = (text: string) =>
  request("player", { text }).then(
    (reply) => (reply.length > 0 ? reply : never),
    () => never,
  );

/** The player has a frame of its own, so that a project's style sheet and a game's keys stay out of the studio. */
const Player = memo(function Player() {
  const frame = useRef<HTMLIFrameElement>(null);
  const player = useRef<{ refresh(): void }>(undefined);
  const focus = useCallback(() => frame.current?.contentDocument?.querySelector<HTMLElement>(".weft")?.focus(), []);
  useEffect(
    () =>
      useDebug.subscribe(({ report }, { report: before }) => {
        if (report.status !== before.status || (report.status === "paused" && report.moment !== before.moment)) {
          player.current?.refresh();
        }
        // After Continue, the keys are the game's again.
        if (report.status === "running" && before.status !== "running" && !isTyping(document.activeElement)) focus();
      }),
    [focus],
  );
  const mount = () => {
    const inside = frame.current?.contentWindow as PlayerWindow;
    player.current = inside.mount(send, useProject.getState().files);
    inside.addEventListener("keydown", pressDebugKey);
    inside.addEventListener("keydown", pressSaveKey, true);
    if (!isTyping(document.activeElement)) focus();
  };
  return <iframe ref={frame} title="Player" src="player.html" onLoad={mount} />;
});

function Scrubber({ report }: { report: Report }) {
  const [held, setHeld] = useState<number>();
  const seek = (moment: number) => {
    setHeld(moment);
    attempt(request("seek", { moment }));
  };
  if (held !== undefined && (held === report.moment || held >= report.moments)) setHeld(undefined);
  const jump = (icon: "undo" | "redo", label: string, to: number | undefined) =>
    report.landmarks.length > 0 && (
      <Tool icon={icon} label={label} disabled={to === undefined} onClick={() => to !== undefined && seek(to)} />
    );
  return (
    <div className="scrubber">
      <input
        type="range"
        aria-label="Time"
        title="Drag to go back in time. Continue goes on from there."
        max={Math.max(report.moments - 1, 0)}
        value={held ?? report.moment}
        onChange={(e) => seek(e.target.valueAsNumber)}
        onBlur={() => setHeld(undefined)}
      />
      {jump(
        "undo",
        "Previous line",
        report.landmarks.findLast((moment) => moment < report.moment),
      )}
      {jump(
        "redo",
        "Next line",
        report.landmarks.find((moment) => moment > report.moment),
      )}
      <small>{report.living > 0 ? `tick ${report.tick}` : `${report.moment} of ${report.moments - 1}`}</small>
    </div>
  );
}

function Watched({ report: { entities, watched, living } }: { report: Report }) {
  const names = new Map(
    entities.map((e) => [
      String(e.id),
      `${e.name || "Entity"} #${e.id % 2 ** 24}${e.graph && ` · ${shortName(e.graph)}`}${e.halted ? " (halted)" : ""}`,
    ]),
  );
  const watch = (id: string) => {
    attempt(request("watch", { entity: Number(id) }));
    const graph = entities.find((e) => String(e.id) === id)?.graph;
    if (graph && useProject.getState().files.includes(graph)) show({ file: graph });
  };
  return (
    <div className="watched">
      <Choice
        label="Entity to watch"
        none={`All entities (${living})`}
        value={watched ? String(watched) : ""}
        choices={[...names.keys()]}
        name={(id) => names.get(id) ?? id}
        commit={watch}
      />
    </div>
  );
}

function PlaceRow({ place }: { place: Place }) {
  const byLine = !place.node || isDialogueText(place.file);
  return (
    <button type="button" className="row" title={place.file} onClick={() => show(place)}>
      <span>{baseName(place.file)}</span>
      <small>{byLine ? `line ${place.line}` : place.node}</small>
    </button>
  );
}

function Variables({ scope }: { scope: Report["scopes"][number] }) {
  return (
    <details open aria-label={scope.title}>
      <summary>{scope.title}</summary>
      {scope.variables.map(({ name, text, fixed }) => (
        <div key={name} className="pair">
          <span title={name}>{name}</span>
          <Field
            label={name}
            text={text}
            disabled={fixed}
            commit={(text) => attempt(request("set", { scope: scope.id, name, text }))}
          />
        </div>
      ))}
    </details>
  );
}

function Breakpoints() {
  const breakpoints = useDebug((s) => s.breakpoints);
  if (breakpoints.length === 0) return null;
  return (
    <details open>
      <summary>Breakpoints</summary>
      {breakpoints.map((b) => (
        <div key={`${b.file} ${b.node} ${b.line}`} className="removable">
          <PlaceRow place={b} />
          <Tool icon="close" label="Remove this breakpoint" onClick={() => toggleBreakpoint(b)} />
        </div>
      ))}
    </details>
  );
}

function Behind({ why }: { why: LogEntry }) {
  return (
    <div className="banner severe" role="alert">
      <Icon name="error" />
      <span>The game runs the files as they were. {why.text}</span>
      {why.file && (
        <button type="button" className="outlined" onClick={() => show(why)}>
          Show
        </button>
      )}
    </div>
  );
}

const statusText = { off: "", running: "Running", paused: "Paused", stopped: "Stopped at a node" };

export function PlayPanel() {
  const report = useDebug((s) => s.report);
  const [large, setLarge] = useState(false);
  if (report.status === "off") return null;
  return (
    <section className={`panel play ${large ? "large" : ""}`} aria-label="Game">
      <header>
        <h2>Game</h2>
        <span className={`status ${report.status}`}>{statusText[report.status]}</span>
        <Tool icon="fit" label="Larger" aria-pressed={large} onClick={() => setLarge(!large)} />
      </header>
      {report.behind && <Behind why={report.behind} />}
      <div className="screen">
        <Player key={report.run} />
      </div>
      {report.debug && <Scrubber report={report} />}
      {report.living > 0 && <Watched report={report} />}
      <div className="scroll groups">
        {report.stack.length > 0 && (
          <details open aria-label="Call stack">
            <summary>Call stack</summary>
            {[...report.stack.entries()].map(([depth, place]) => (
              <PlaceRow key={depth} place={place} />
            ))}
          </details>
        )}
        {report.scopes.map((scope) => (
          <Variables key={scope.id} scope={scope} />
        ))}
        {report.living > 0 && report.watched === 0 && report.status !== "stopped" && (
          <p className="quiet">Choose an entity to see its variables, and only its wires and breakpoints.</p>
        )}
        <Breakpoints />
      </div>
    </section>
  );
}
