import { useState } from "react";
import { show } from "../documents";
import { append, isObject, type Json, type JsonObject, listOf, objectOf, own, parse, textOf, withPath } from "../json";
import { pathOf, useProject } from "../project";
import type { DataType } from "../protocol";
import { below, Menu, type MenuRequest, Tool } from "../shell/controls";
import { Choice, Field, ValueField } from "../shell/fields";
import { ask, attempt, toast } from "../shell/notices";
import { componentOf, drawnComponents, type Entity, prefabOf } from "./model";

type Path = (string | number)[];
type Write = (path: Path, value: Json | undefined) => void;

const typeOf = (v: Json | undefined): DataType =>
  typeof v === "number" ? "number" : typeof v === "boolean" ? "bool" : typeof v === "string" ? "string" : "any";

interface FieldProps {
  label: string;
  value: Json | undefined;
  /** What the engine uses where the file has nothing. */
  fallback?: Json;
  path: Path;
  write: Write;
}

function Scalar({ label, value, fallback, path, write }: FieldProps) {
  const now = value ?? fallback;
  const type = typeOf(now);
  if (Array.isArray(now)) {
    const commit = (text: string) => {
      const list = parse(text);
      if (Array.isArray(list)) write(path, list);
      else toast('This needs a list in JSON, such as [1, "two"].');
    };
    return <Field label={label} text={JSON.stringify(now)} commit={commit} />;
  }
  const emptied = type === "string" ? "" : type === "number" ? 0 : null;
  return <ValueField type={type} label={label} value={now} commit={(v) => write(path, v ?? emptied)} />;
}

function entriesOf({ label, value, fallback, path, write }: FieldProps): [string, FieldProps][] {
  const keys = new Set([...Object.keys(objectOf(fallback)), ...Object.keys(objectOf(value))]);
  return [...keys].map((key) => [
    key,
    {
      label: `${label}.${key}`,
      value: own(objectOf(value), key),
      fallback: own(objectOf(fallback), key),
      path: [...path, key],
      write,
    },
  ]);
}

function GraphChoice({ label, value, path, write }: FieldProps) {
  const graphs = useProject((s) => s.graphs);
  const file = pathOf(textOf(value));
  const known = useProject((s) => s.files.includes(file));
  return (
    <div className="vector">
      <Choice
        label={label}
        none="(none)"
        value={textOf(value)}
        choices={graphs}
        name={pathOf}
        commit={(graph) => write(path, graph)}
      />
      {known && <Tool icon="graph" label="Open the graph" onClick={() => show({ file })} />}
    </div>
  );
}

function Property({ name, ...field }: FieldProps & { name: string }) {
  const entries = isObject(field.value ?? field.fallback) ? entriesOf(field) : undefined;
  const isVector = entries?.every(([key, e]) => key.length === 1 && typeof (e.value ?? e.fallback) === "number");
  if (entries && !isVector) {
    return (
      <details open className="nested">
        <summary>{name}</summary>
        <Properties {...field} />
      </details>
    );
  }
  return (
    <div className="pair">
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
      {!entries && (field.label === "ScriptGraphAgent.graph" ? <GraphChoice {...field} /> : <Scalar {...field} />)}
    </div>
  );
}

function Properties(field: FieldProps) {
  return entriesOf(field).map(([name, inner]) => <Property key={name} name={name} {...inner} />);
}

function Component({ component, path, write }: { component: JsonObject; path: Path; write: Write }) {
  const type = textOf(component.type);
  const fallback = useProject((s) => own(s.components, type));
  const addField = async () => {
    const detail = "Its name and first value, such as speed = 120 or name = Ada.";
    const reply = await ask({ title: `Add a field to ${type}`, detail, answers: ["Add"], text: "" });
    if (!reply) return;
    const [, name = "", first = "0"] = reply.text.trim().match(/^([^=]*?)\s*(?:=\s*(.*))?$/) ?? [];
    if (name === "" || own(objectOf(component.data), name) !== undefined)
      throw new Error("The field needs a new name.");
    write([...path, "data", ...name.split(".")], parse(first) ?? first);
  };
  return (
    <section className="component" aria-label={type}>
      <header>
        <h3>{type}</h3>
        <span className="spring" />
        {fallback === undefined && <Tool icon="plus" label="Add a field" onClick={() => attempt(addField())} />}
        <Tool icon="trash" label={`Remove ${type}`} onClick={() => write(path, undefined)} />
      </header>
      <Properties label={type} value={component.data} fallback={fallback} path={[...path, "data"]} write={write} />
    </section>
  );
}

function Instance({ json, write }: { json: JsonObject; write: Write }) {
  const file = prefabOf(json);
  return (
    <section className="component" aria-label="Prefab">
      <header>
        <h3>Instance of a prefab</h3>
        <span className="spring" />
        <Tool icon="scene" label="Open" wide hint={file} onClick={() => show({ file })} />
      </header>
      {[...listOf(json.overrides).map(objectOf).entries()].map(([i, override]) => {
        const name =
          override.type === "property" ? `${override.componentType}.${override.propertyName}` : textOf(override.type);
        const key = "componentData" in override ? "componentData" : "value";
        return (
          key in override && (
            <Property
              key={i}
              name={name}
              label={name}
              value={override[key]}
              path={["overrides", i, key]}
              write={write}
            />
          )
        );
      })}
    </section>
  );
}

export function Inspector({
  entity: { json },
  edit,
}: {
  entity: Entity;
  edit(how: (json: JsonObject) => JsonObject): void;
}) {
  const defaults = useProject((s) => s.components);
  const [menu, setMenu] = useState<MenuRequest>();
  const write: Write = (path, value) => edit((now) => objectOf(withPath(now, path, value)));
  if (prefabOf(json)) return <Instance json={json} write={write} />;

  const add = (type: string, data: Json = {}) =>
    edit((now) => (componentOf(now, type) ? now : append(now, "components", { type, data })));
  const addOther = async () => {
    const reply = await ask({
      title: "Add a component",
      detail: "Its type, such as Health.",
      answers: ["Add"],
      text: "",
    });
    if (reply?.text.trim()) add(reply.text.trim());
  };
  const offered = Object.entries({ ...defaults, ...drawnComponents }).filter(
    ([type]) => type !== "Name" && !componentOf(json, type),
  );
  const items: MenuRequest["items"] = offered.map(([type, data]) => [type, () => add(type, data)]);
  return (
    <>
      <div className="pair">
        <span>name</span>
        <Field label="Entity name" text={textOf(json.name)} commit={(name) => write(["name"], name)} />
      </div>
      <div className="pair">
        <span title="An entity that is not visible is not spawned.">visible</span>
        <ValueField
          type="bool"
          label="visible"
          value={json.visible !== false}
          commit={(visible) => write(["visible"], visible)}
        />
      </div>
      {[...listOf(json.components).entries()].map(([i, component]) => (
        <Component key={i} component={objectOf(component)} path={["components", i]} write={write} />
      ))}
      <Tool
        icon="plus"
        label="Add component"
        wide
        className="outlined add-component"
        onClick={(e) =>
          setMenu({ ...below(e.currentTarget), items: [...items, ["Another…", () => attempt(addOther())]] })
        }
      />
      {menu && <Menu {...menu} close={() => setMenu(undefined)} />}
    </>
  );
}
