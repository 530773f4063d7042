import { change } from "../documents";
import { editAsText } from "../files/saving";
import { type JsonObject, textOf, withKey } from "../json";
import { useProject } from "../project";
import { Tool } from "../shell/controls";
import { Choice, Field } from "../shell/fields";
import { History } from "../shell/History";
import { attempt } from "../shell/notices";
import { Cast, DeclaredVerbs, Variables } from "./Tables";

/** Without an id, saves know a game by its title. So the old title becomes the id. */
function retitle(settings: JsonObject, title: string): JsonObject {
  const id = settings.id ?? (textOf(settings.title) || undefined);
  return withKey(withKey(settings, "title", title || undefined), "id", id);
}

function General({ path, settings }: { path: string; settings: JsonObject }) {
  const docs = useProject((s) => s.settings);
  const names = useProject((s) => s.names);
  const set = (key: string, value: string | undefined) => change(path, (now) => withKey(now, key, value));
  const text = (key: string, commit = (typed: string) => set(key, typed.trim() || undefined)) => (
    <Field label={key} text={textOf(settings[key])} commit={commit} />
  );
  const choice = (key: string, choices: string[] = []) => (
    <Choice label={key} none="(none)" value={textOf(settings[key])} choices={choices} commit={(to) => set(key, to)} />
  );
  const fields = {
    title: text("title", (typed) => change(path, (now) => retitle(now, typed.trim()))),
    id: text("id"),
    scene: choice("scene", names.scene),
    start: choice("start", names.target),
    language: text("language"),
  };
  return Object.entries(fields).map(([key, field]) => (
    <div key={key} className="setting-row">
      <span>{key}</span>
      {field}
      <small>{docs[key]}</small>
    </div>
  ));
}

/** A form for weft.json. Keys that it has no field for stay as they are. */
export function SettingsEditor({ path, settings }: { path: string; settings: JsonObject }) {
  return (
    <div className="editor">
      <div className="toolbar" role="toolbar" aria-label="Settings">
        <History path={path} />
        <span className="spring" />
        <Tool icon="file" label="Edit as text" wide onClick={() => attempt(editAsText(path, true))} />
      </div>
      <div className="panel settings scroll">
        <General path={path} settings={settings} />
        <Cast settings={settings} />
        <Variables settings={settings} />
        <DeclaredVerbs settings={settings} table="commands" title="Commands" />
        <DeclaredVerbs settings={settings} table="verbs" title="Verbs" />
      </div>
    </div>
  );
}
