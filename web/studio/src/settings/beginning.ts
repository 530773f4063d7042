// Makes sure that the project has settings, and that they say what Play runs.
import { editOf, peek, show } from "../documents";
import { changeFiles } from "../files/joint";
import { saveAll } from "../files/saving";
import { isObject, type JsonObject } from "../json";
import { settingsFile } from "../project";
import { ask } from "../shell/notices";
import { request } from "../socket";

/** The id keeps this game's saves apart from another's, and lets the title change. */
const firstSettings = (): JsonObject => ({ id: `game-${crypto.randomUUID().slice(0, 8)}` });

async function writeSettings(title: string, settings: JsonObject) {
  await changeFiles(title, async () => {
    const doc = await peek(settingsFile);
    if (doc.rev && !isObject(doc.value)) throw new Error(`Mend the problems in ${settingsFile} first.`);
    if (isObject(doc.value)) return { edits: [editOf({ ...doc, value: { ...doc.value, ...settings } })] };
    return { edits: [editOf({ ...doc, value: `${JSON.stringify({ ...firstSettings(), ...settings }, null, 2)}\n` })] };
  });
}

export async function showSettings(): Promise<void> {
  if ((await peek(settingsFile)).rev === "") await writeSettings("Make the settings", {});
  show({ file: settingsFile });
}

/** Saves, and asks once for what the settings leave open. It is "nothing" for a project with no scene and no story. */
export async function settleBeginning(): Promise<"ready" | "nothing" | "cancelled"> {
  if (!(await saveAll())) return "cancelled";
  const { choices, playable } = await request("beginning", {});
  if (choices.length === 0) return playable ? "ready" : "nothing";
  const detail = "This is kept in the project's settings, where you can change it.";
  const reply = await ask({ title: "How does the game begin?", detail, choices, answers: ["Continue"] });
  if (!reply) return "cancelled";
  await writeSettings("Say how the game begins", reply.chosen);
  return "ready";
}
