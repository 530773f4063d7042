// The tables of weft.json: the cast, the variables, and what the game provides.
import type { ReactNode } from "react";
import type { Named } from "../analysis";
import { change, docAt } from "../documents";
import { askToDelete, rename } from "../files/renaming";
import { freeName, type Json, type JsonObject, objectOf, own, parse, textOf, withKey, withPath } from "../json";
import { settingsFile, useProject } from "../project";
import type { DataType, Port } from "../protocol";
import { Tool } from "../shell/controls";
import { Choice, Field, ValueField } from "../shell/fields";
import { attempt, toast } from "../shell/notices";

const write = (path: string[], value: Json | undefined) =>
  change(settingsFile, (now) => objectOf(withPath(now, path, value)));

interface TableProps {
  settings: JsonObject;
  table: string;
  title: string;
  /** What scripts know its entries as, if their uses follow a renaming. */
  kind?: Named["kind"];
  first: [name: string, value: Json];
  fields(value: Json | undefined, set: (value: Json) => void, name: string): ReactNode;
}

function Table({ settings, table, title, kind, first, fields }: TableProps) {
  const doc = useProject((s) => s.settings[table]);
  const entries = objectOf(settings[table]);
  const isList = Array.isArray(settings[table]);
  const renameEntry = (name: string, to: string) => {
    if (to === "" || to === name) return;
    if (own(entries, to) !== undefined) return toast(`There is already one named “${to}”.`);
    const isSaved = own(objectOf(objectOf(docAt(settingsFile)?.saved)[table]), name) !== undefined;
    if (kind) return attempt(rename({ kind, file: "", name }, to, isSaved));
    write([table], Object.fromEntries(Object.entries(entries).map(([key, value]) => [key === name ? to : key, value])));
  };
  const remove = async (name: string) => {
    if (!kind || (await askToDelete({ kind, file: "", name }))) write([table, name], undefined);
  };
  const add = () => write([table, freeName(first[0], new Set(Object.keys(entries)))], first[1]);
  return (
    <section className="component" aria-label={title}>
      <header>
        <h3>{title}</h3>
        <small className="spring">{doc}</small>
        <Tool icon="plus" label="Add" wide disabled={isList} onClick={add} />
      </header>
      {isList && <p className="quiet">These are written as a list. Edit them as text.</p>}
      <ul>
        {[...Object.entries(entries).entries()].map(([row, [name, value]]) => (
          <li key={row} aria-label={name}>
            <Field label="Key" text={name} commit={(to) => renameEntry(name, to.trim())} />
            {fields(value, (to) => write([table, name], to), name)}
            <Tool icon="trash" label="Delete" onClick={() => attempt(remove(name))} />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Cast({ settings }: { settings: JsonObject }) {
  const fields: TableProps["fields"] = (value, set) => {
    const character = typeof value === "string" ? { name: value } : objectOf(value);
    const field = (key: string, label: string) => (
      <Field
        label={label}
        placeholder={label}
        text={textOf(character[key])}
        commit={(to) => set(withKey(character, key, to || undefined))}
      />
    );
    return (
      <>
        {field("name", "Name that players see")}
        {field("color", "Colour")}
        <i className="swatch" style={{ backgroundColor: textOf(character.color) }} />
      </>
    );
  };
  return (
    <Table
      settings={settings}
      table="characters"
      title="Cast"
      kind="character"
      first={["someone", {}]}
      fields={fields}
    />
  );
}

const zeros: Record<string, Json> = { number: 0, bool: false, string: "", data: [] };

function variableFields(value: Json | undefined, set: (value: Json) => void) {
  const type = typeof value === "object" ? "data" : typeof value === "boolean" ? "bool" : typeof value;
  const setData = (text: string) => {
    const data = parse(text);
    if (typeof data === "object") set(data);
    else toast('This needs a list or a map in JSON, such as [1, "two"].');
  };
  return (
    <>
      <Choice label="Type" value={type} choices={Object.keys(zeros)} commit={(to) => set(zeros[to] ?? 0)} />
      {type === "data" ? (
        <Field label="First value" text={JSON.stringify(value)} commit={setData} />
      ) : (
        <ValueField
          type={type as DataType}
          label="First value"
          value={value}
          commit={(to) => set(to ?? zeros[type] ?? 0)}
        />
      )}
    </>
  );
}

export function Variables({ settings }: { settings: JsonObject }) {
  return (
    <Table
      settings={settings}
      table="variables"
      title="Variables"
      kind="global"
      first={["variable", 0]}
      fields={variableFields}
    />
  );
}

const spell = (ports: Port[] = []) => ports.map(({ name, type }) => `${name}: ${type}`).join(", ");

/** Reads "force: number, who". The server says what a type that it does not know comes to. */
function portsIn(text: string): JsonObject | undefined {
  const pairs = text.split(",").map((part) => part.split(":").map((word) => word.trim()));
  const ports = pairs.filter(([name]) => name).map(([name, type]) => [name, type || "any"]);
  return ports.length > 0 ? Object.fromEntries(ports) : undefined;
}

export function DeclaredVerbs(props: Pick<TableProps, "settings" | "table" | "title">) {
  const verbs = useProject((s) => s.verbs);
  const fields: TableProps["fields"] = (value, set, name) => {
    const entry = Array.isArray(value) ? { params: value } : objectOf(value);
    const verb = verbs.find((v) => v.name === name);
    const ports = (key: "params" | "outputs", label: string, example: string) => (
      <Field
        label={label}
        placeholder={`${label}, as ${example}`}
        text={spell(verb?.[key])}
        commit={(text) => set(withKey(entry, key, portsIn(text)))}
      />
    );
    return (
      <>
        {ports("params", "Parameters", "force: number, who: string")}
        {props.table === "verbs" && ports("outputs", "Outputs", "result: bool")}
        {props.table === "verbs" && (
          <label>
            <input
              type="checkbox"
              checked={entry.pure === true}
              onChange={(e) => set(withKey(entry, "pure", e.target.checked || undefined))}
            />
            Query
          </label>
        )}
      </>
    );
  };
  return <Table {...props} first={[props.table === "verbs" ? "game.verb" : "command", {}]} fields={fields} />;
}
