// The running game as the server last reported it, and the breakpoints.
import { create } from "zustand";
import { show, syncAll, useDocuments } from "../documents";
import { followMoves } from "../files/joint";
import { saveAll } from "../files/saving";
import { parse } from "../json";
import { isDialogueText, useProject } from "../project";
import type { LogEntry, Place, Report } from "../protocol";
import { settleBeginning } from "../settings/beginning";
import { isTyping } from "../shell/fields";
import { attempt, toast } from "../shell/notices";
import { listen, request } from "../socket";

const maxLog = 500;

const off: Report = {
  status: "off",
  run: 0,
  stops: 0,
  debug: false,
  tick: 0,
  moments: 0,
  moment: 0,
  landmarks: [],
  watched: 0,
  living: 0,
  entities: [],
  stack: [],
  scopes: [],
  active: [],
  log: [],
  halt: null,
  behind: null,
};

interface Debugging {
  report: Report;
  log: (LogEntry & { serial: number })[];
  breakpoints: Place[];
  /** The error that last stopped a script of this game. */
  halt?: LogEntry;
  /** What Play runs: a file, or "" for the project. */
  target: string;
  debug: boolean;
}

export const useDebug = create<Debugging>(() => ({
  report: off,
  log: [],
  breakpoints: parse(sessionStorage.getItem("breakpoints") ?? "[]") as unknown as Place[],
  target: "",
  debug: true,
}));

/** Saves everything, since the game runs the files, and returns the one to play: "" for the project, or nothing. */
async function readyToPlay(file: string): Promise<string | undefined> {
  if (file !== "") return (await saveAll()) ? file : undefined;
  const state = await settleBeginning();
  if (state !== "nothing") return state === "ready" ? "" : undefined;
  const { graphs } = useProject.getState();
  if (graphs.length === 0) toast("There is nothing to play yet. Make a dialogue script, a graph or a scene.");
  return graphs.find((graph) => graph === useDocuments.getState().current) ?? graphs[0];
}

export function play({ file, line, node }: Place = { file: useDebug.getState().target }): void {
  // The keys that follow are for the game, and must not be typed into a script.
  if (isTyping(document.activeElement)) (document.activeElement as HTMLElement).blur();
  const start = (file: string | undefined) =>
    file !== undefined && request("start", { launch: { file, line, node, debug: useDebug.getState().debug, seed: 0 } });
  attempt(readyToPlay(file).then(start));
}

export function setBreakpoints(breakpoints: Place[]): void {
  useDebug.setState({ breakpoints });
  sessionStorage.setItem("breakpoints", JSON.stringify(breakpoints));
  syncAll(); // the lines count in the text as it is now
  attempt(request("breakpoints", { places: breakpoints }));
}

export function toggleBreakpoint(at: Place): void {
  const { breakpoints } = useDebug.getState();
  const others = breakpoints.filter((b) => b.file !== at.file || b.node !== at.node || b.line !== at.line);
  setBreakpoints(others.length < breakpoints.length ? others : [...breakpoints, at]);
}

followMoves(({ from, to }) => {
  const { breakpoints, target } = useDebug.getState();
  if (target === from) useDebug.setState({ target: to });
  if (!breakpoints.some((b) => b.file === from)) return;
  setBreakpoints(breakpoints.map((b) => (b.file === from ? { ...b, file: to } : b)).filter((b) => b.file !== ""));
});

/** Where the game is stopped, if it is. */
export const stoppedAt = ({ report }: Debugging) => (report.status === "stopped" ? report.stack[0] : undefined);

let serial = 0;

listen("debug", (report) => {
  const before = useDebug.getState();
  const sameRun = report.run === before.report.run;
  const kept = sameRun ? before.log : [];
  const fresh = report.log.map((entry) => ({ ...entry, serial: serial++ }));
  const reloaded = report.log.some((entry) => entry.kind === "reload");
  const known = sameRun && !reloaded && report.status !== "off" ? before.halt : undefined;
  useDebug.setState({
    report,
    log: fresh.length > 0 ? [...kept, ...fresh].slice(-maxLog) : kept,
    halt: report.halt ?? known,
  });
  const [top] = report.stack;
  if (report.status === "stopped" && top && (!sameRun || report.stops !== before.report.stops)) show(top, true);
  // The editor follows a story into another script, if it was showing the one that the story has left.
  const [left] = before.report.stack;
  const isFollowing = useDocuments.getState().current === left?.file && !isTyping(document.activeElement);
  if (top && left && top.file !== left.file && isDialogueText(top.file) && isFollowing) show(top, true);
  // Each entity of a kind halts in the same place, which is shown once.
  if (report.halt && (report.halt.file !== known?.file || report.halt.node !== known.node)) {
    toast(`${report.halt.entity || "Stopped"}: ${report.halt.text}`);
    if (report.halt.file) show(report.halt, true);
  }
});

listen("connected", (connected) => {
  if (connected) setBreakpoints(useDebug.getState().breakpoints);
  else useDebug.setState({ report: off, halt: undefined });
});
