// Undo and redo, and the changes to several files that are done and undone as one.
// The server makes such a change on disk, after everything is saved, so no tab can be discarded with half of it.
import { create } from "zustand";
import type { Move, Outcome, Wish } from "../analysis";
import { docAt, docOf, removeTab, type Step, sync, syncAll, update, useDocuments } from "../documents";
import { baseName } from "../project";
import { commitField } from "../shell/fields";
import { ask, attempt, toast } from "../shell/notices";
import { listen, request } from "../socket";
import { compareWithDisk, queue, saveAll, withDisk } from "./saving";

export interface Joint {
  /** The server's number for it. */
  change: number;
  title: string;
  paths: Set<string>;
  undone: boolean;
}

/** Oldest first. */
export const useJoints = create(() => ({ joints: [] as Joint[] }));

type Direction = "past" | "future";

const inTurn = queue();
const followers: ((move: Move) => void)[] = [];

/** Tells of each file that gets another path, or with "" is deleted. */
export const followMoves = (follow: (move: Move) => void) => followers.push(follow);

function moveTab({ from, to }: Move) {
  const { docs, tabs, current } = useDocuments.getState();
  if (!tabs.includes(from)) return;
  if (to === "" || tabs.includes(to)) return removeTab(from);
  const { [from]: doc, ...others } = docs;
  useDocuments.setState({
    docs: doc ? { ...others, [to]: { ...doc, path: to } } : others,
    tabs: tabs.map((tab) => (tab === from ? to : tab)),
    current: current === from ? to : current,
  });
  attempt(request("close", { path: from }));
  if (doc) attempt(request("open", { path: to }));
}

/** Brings an open document up to a joint change, which becomes one step of its history. */
async function reread(path: string, joint: Joint) {
  if (!docAt(path)) return;
  const file = await request("open", { path });
  const doc = docAt(path);
  if (!doc || doc.dirty) return compareWithDisk(path);
  const fresh = docOf(file);
  if (fresh.kind !== doc.kind) return update(path, fresh);
  const [from, to]: [Direction, Direction] = joint.undone ? ["past", "future"] : ["future", "past"];
  const at = doc[from].findIndex((step) => step.joint === joint);
  const back: Step = { value: doc.value, joint, left: fresh.value };
  update(path, { ...fresh, [from]: doc[from].slice(0, Math.max(at, 0)), [to]: [...doc[to], back] });
}

function followMove(move: Move) {
  moveTab(move);
  for (const follow of followers) follow(move);
}

/** Follows a move that another browser tab made. That could not save this one's edits first, so they go along. */
function followOthersMove({ from, to }: Move) {
  const hasEdits = docAt(from)?.dirty;
  if (hasEdits && docAt(to)) return; // both stay open, and the user chooses
  followMove({ from, to });
  if (!hasEdits) return;
  sync(to);
  syncAll(); // the new draft is kept before the old one is dropped
  attempt(request("revert", { path: from }));
}

listen("moved", (moves) => {
  const follow = async () => {
    commitField();
    for (const move of moves) followOthersMove(move);
    await Promise.all(moves.map(({ to }) => compareWithDisk(to)));
  };
  attempt(withDisk(follow));
});

async function adopt({ moves, rewritten }: Outcome, joint: Joint) {
  for (const move of moves.filter(({ from }) => from !== "")) followMove(move);
  await Promise.all(rewritten.map((path) => reread(path, joint)));
}

const overlap = (a: Joint, b: Joint) => [...a.paths].some((path) => b.paths.has(path));

async function saveFirst() {
  if (!(await saveAll())) throw new Error("Nothing was changed, because a file could not be saved first.");
}

/** Saves everything, then makes the change that `wish` works out from the saved files. */
export function changeFiles(title: string, wish: () => Wish | Promise<Wish>): Promise<Joint> {
  return inTurn(async () => {
    await saveFirst();
    const wanted = await wish();
    return withDisk(async () => {
      const outcome = await request("change", { wish: wanted });
      const paths = new Set([...outcome.rewritten, ...outcome.moves.flatMap(({ from, to }) => [from, to])]);
      paths.delete("");
      const joint = { change: outcome.change, title, paths, undone: false };
      const kept = useJoints.getState().joints.filter((other) => !other.undone || !overlap(other, joint));
      useJoints.setState({ joints: [...kept, joint] });
      await adopt(outcome, joint);
      return joint;
    });
  });
}

/** Another joint change that has to be undone, or done again, before this one can. */
function obstacle(joint: Joint): Joint | undefined {
  const { joints } = useJoints.getState();
  const at = joints.indexOf(joint);
  return joints.findLast((other, i) => i !== at && other.undone === i < at && overlap(other, joint));
}

async function swapNow(joint: Joint, force = false): Promise<void> {
  const [verb, opposite] = joint.undone ? ["Redo", "Undo"] : ["Undo", "Redo"];
  if (!useJoints.getState().joints.includes(joint)) throw new Error(`“${joint.title}” can no longer be done again.`);
  const other = obstacle(joint);
  if (other) throw new Error(`First ${other.undone ? "redo" : "undo"} “${other.title}”, which changed the same files.`);
  await saveFirst();
  const edited = await withDisk(async () => {
    const outcome = await request("swap", { change: joint.change, force });
    if (outcome.edited.length > 0) return outcome.edited;
    joint.undone = !joint.undone;
    useJoints.setState(({ joints }) => ({ joints: [...joints] }));
    await adopt(outcome, joint);
    return [];
  });
  if (edited.length === 0) return toast(`${joint.undone ? "Undone" : "Done again"}: ${joint.title}.`);
  const detail = `${edited.map(baseName).join(", ")} had more edits since. They go too, and ${opposite} brings them back.`;
  if (await ask({ title: `${verb} “${joint.title}”?`, detail, answers: [verb] })) await swapNow(joint, true);
}

/** Undoes a joint change, or does it again. */
export function swap(joint: Joint | undefined, undo: boolean): void {
  if (joint) attempt(inTurn(async () => (joint.undone === undo ? undefined : swapNow(joint))));
}

/** Says what was done, and offers to undo it. */
export const announce = (joint: Joint, message: string) => toast(message, ["Undo", () => swap(joint, true)]);

/** The joint change that is next in a text's history, if the text is as that left it. */
export function jointAhead(path: string, from: Direction): Joint | undefined {
  const doc = docAt(path);
  const step = doc?.[from].at(-1);
  return step?.left === doc?.value ? step?.joint : undefined;
}

/** Undoes or redoes a document's next step. */
export function travel(path: string, from: Direction): void {
  const step = async () => {
    const doc = docAt(path);
    const next = doc?.[from].at(-1);
    if (!doc || !next) return;
    if (next.joint) return swapNow(next.joint);
    const to = from === "past" ? "future" : "past";
    update(path, { value: next.value, [from]: doc[from].slice(0, -1), [to]: [...doc[to], { value: doc.value }] });
    sync(path);
  };
  attempt(inTurn(step));
}
