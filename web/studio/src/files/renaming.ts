// Renaming anything that other files name. The server finds the references.
import type { Named, Renaming } from "../analysis";
import { change, docAt, flush } from "../documents";
import { objectOf, parse } from "../json";
import { explain } from "../project";
import type { Place } from "../protocol";
import { count } from "../shell/controls";
import { ask } from "../shell/notices";
import { request } from "../socket";
import { announce, changeFiles } from "./joint";

export const whereIs = ({ file, node, line }: Partial<Place>) =>
  `${file}${node ? `, at ${node}` : line ? `, line ${line}` : ""}`;

/** Reports whether a renaming stays within one open document that is not text, and so is an ordinary edit. */
function isLocal({ files, moves }: Renaming): boolean {
  const kind = docAt(files[0]?.path ?? "")?.kind;
  return moves.length === 0 && files.length === 1 && kind !== undefined && kind !== "text";
}

/** `record` notes the old name in weft.json. A name that no file on disk has yet cannot be in a player's save. */
export async function rename(named: Named, to: string, record = true): Promise<void> {
  flush();
  const plan = () => request("rename", { named, to, record });
  const first = await plan();
  const [file] = first.files;
  if (first.doubts.length > 0) {
    const list = first.doubts.map((doubt) => `${whereIs(doubt)}: ${explain(doubt)}`);
    const detail = "These are left as they are, and may need your hand:";
    if (!(await ask({ title: `Rename “${named.name}”?`, detail, list, answers: ["Rename"] }))) return;
  }
  if (file && isLocal(first)) return change(file.path, () => objectOf(parse(file.text)));
  const joint = await changeFiles(`Rename ${named.name} to ${to}`, async () => {
    const { files, moves } = await plan();
    return { moves, edits: files.map((file) => ({ ...file, origin: "", value: false })) };
  });
  const also = first.files.length > 0 ? `, and updated ${count(first.files.length, "file")}` : "";
  announce(joint, `Renamed ${named.name} to ${to}${also}.`);
}

/** Asks for the new name first. */
export async function askToRename(named: Named): Promise<void> {
  const detail = "Every use follows, and players' saves keep working.";
  const reply = await ask({
    title: `Rename the ${named.kind} “${named.name}”`,
    detail,
    answers: ["Rename"],
    text: named.name,
  });
  const to = reply?.text.trim();
  if (to && to !== named.name) await rename(named, to);
}

/** Asks whether to delete something, with the places that use it. */
export async function askToDelete(named: Named, detail = ""): Promise<boolean> {
  flush();
  const uses = await request("uses", { named });
  const used = uses.length > 0 ? `${count(uses.length, "place")} will be left naming it:` : "Nothing names it.";
  const question = { title: `Delete “${named.name}”?`, detail: `${detail} ${used}`, list: uses.map(whereIs) };
  return Boolean(await ask({ ...question, answers: ["Delete"] }));
}
