// The fields of a component.
import type { Meaning } from "../analysis";
import { show } from "../documents";
import { iconOf } from "../files/ContentBrowser";
import { Preview } from "../files/Media";
import { isObject, type Json, objectOf, own, parse, textOf } from "../json";
import { isMedia, pathOf, useProject } from "../project";
import type { DataType } from "../protocol";
import { Tool } from "../shell/controls";
import { Choice, Field, ValueField } from "../shell/fields";
import { meaningOf } from "../shell/Names";
import { ask, attempt, toast } from "../shell/notices";
import type { Path } from "./prefabs";

/** Writes within a component's data. Undefined removes. */
export type Write = (path: Path, value: Json | undefined) => void;

const typeOf = (v: Json | undefined): DataType =>
  typeof v === "number" ? "number" : typeof v === "boolean" ? "bool" : typeof v === "string" ? "string" : "any";

interface FieldProps {
  component: string;
  value: Json | undefined;
  /** What the engine uses where the file has nothing. */
  fallback?: Json;
  path: Path;
  write: Write;
  /** For an instance, whether it overrides a top-level field. */
  overrides?(field: string): boolean;
}

const labelOf = ({ component, path }: FieldProps) => [component, ...path].join(".");

function Scalar(field: FieldProps) {
  const { value, fallback, path, write } = field;
  const now = value ?? fallback;
  const type = typeOf(now);
  if (Array.isArray(now)) {
    const commit = (text: string) => {
      const list = parse(text);
      if (Array.isArray(list)) write(path, list);
      else toast('This needs a list in JSON, such as [1, "two"].');
    };
    return <Field label={labelOf(field)} text={JSON.stringify(now)} commit={commit} />;
  }
  const emptied = type === "string" ? "" : type === "number" ? 0 : null;
  return <ValueField type={type} label={labelOf(field)} value={now} commit={(v) => write(path, v ?? emptied)} />;
}

function entriesOf({ value, fallback, path, ...rest }: FieldProps): [string, FieldProps][] {
  const keys = new Set([...Object.keys(objectOf(fallback)), ...Object.keys(objectOf(value))]);
  return [...keys].map((key) => [
    key,
    { ...rest, value: own(objectOf(value), key), fallback: own(objectOf(fallback), key), path: [...path, key] },
  ]);
}

function FileChoice({ meaning, ...field }: FieldProps & { meaning: Meaning }) {
  const choices = useProject((s) => s.names[meaning]) ?? [];
  const file = pathOf(textOf(field.value));
  const known = useProject((s) => s.files.includes(file));
  const commit = (chosen: string) => field.write(field.path, chosen);
  return (
    <div>
      <div className="vector">
        <Choice
          label={labelOf(field)}
          none="(none)"
          value={textOf(field.value)}
          choices={choices}
          name={pathOf}
          commit={commit}
        />
        {known && <Tool icon={iconOf(file)} label={`Open ${file}`} onClick={() => show({ file })} />}
      </div>
      {known && isMedia(file) && <Preview path={file} />}
    </div>
  );
}

/** Takes a field out of the file. One that has a default, or that a prefab gives, goes back to that. */
function Removal(field: FieldProps) {
  const { value, fallback, path, write, overrides } = field;
  const isWritten = overrides ? path.length === 1 && overrides(String(path[0])) : value !== undefined;
  const resets = overrides !== undefined || fallback !== undefined;
  if (!isWritten) return <span />;
  const label = `${resets ? "Reset" : "Remove"} ${path.join(".")} of ${field.component}`;
  return (
    <Tool
      icon={resets ? "undo" : "close"}
      label={label}
      className={overrides ? "overridden" : "removal"}
      onClick={() => write(path, undefined)}
    />
  );
}

function Property({ name, ...field }: FieldProps & { name: string }) {
  const entries = isObject(field.value ?? field.fallback) ? entriesOf(field) : undefined;
  const isVector = entries?.every(([key, e]) => key.length === 1 && typeof (e.value ?? e.fallback) === "number");
  const meaning = meaningOf(field.component, field.path.join("."));
  if (entries && !isVector) {
    return (
      <details open className="nested">
        <summary>
          {name} <Removal {...field} />
        </summary>
        <Properties {...field} />
      </details>
    );
  }
  return (
    <div className="pair property">
      <span title={name}>{name}</span>
      {entries && (
        <div className="vector">
          {entries.map(([key, part]) => (
            <span key={key} data-axis={key}>
              <Scalar {...part} />
            </span>
          ))}
        </div>
      )}
      {!entries && (meaning ? <FileChoice {...field} meaning={meaning} /> : <Scalar {...field} />)}
      <Removal {...field} />
    </div>
  );
}

function Properties(field: FieldProps) {
  return entriesOf(field).map(([name, inner]) => <Property key={name} name={name} {...inner} />);
}

/** The field that a new one at this path would replace: itself, or one above it that holds a value. */
function inTheWay(data: Json | undefined, path: string[]): [string, Json] | undefined {
  let at = data;
  for (const [depth, key] of path.entries()) {
    at = own(objectOf(at), key);
    if (at === undefined) return undefined;
    if (!isObject(at) || depth === path.length - 1) return [path.slice(0, depth + 1).join("."), at];
  }
  return undefined;
}

async function addField({ component, value, write }: Omit<FieldProps, "path">) {
  const detail = "Its name and first value, such as speed = 120 or name = Ada.";
  const reply = await ask({ title: `Add a field to ${component}`, detail, answers: ["Add"], text: "" });
  if (!reply) return;
  const [, name = "", first = "0"] = reply.text.trim().match(/^([^=]*?)\s*(?:=\s*(.*))?$/) ?? [];
  const path = name.split(".").map((key) => key.trim());
  if (path.includes("")) throw new Error("The field needs a name.");
  const [old, was] = inTheWay(value, path) ?? [];
  const question = {
    title: `Replace ${old}?`,
    detail: `${old} is ${JSON.stringify(was)}. Adding ${name} replaces that.`,
    answers: ["Replace"],
  };
  if (old && !(await ask(question))) return;
  write(path, parse(first) ?? first);
}

export function Component({ remove, ...field }: Omit<FieldProps, "path" | "fallback"> & { remove(): void }) {
  const { component } = field;
  const fallback = useProject((s) => own(s.components, component));
  return (
    <section className="component" aria-label={component}>
      <header>
        <h3>{component}</h3>
        <span className="spring" />
        <Tool icon="plus" label="Add a field" onClick={() => attempt(addField(field))} />
        <Tool icon="trash" label={`Remove ${component}`} onClick={remove} />
      </header>
      <Properties {...field} fallback={fallback} path={[]} />
    </section>
  );
}
