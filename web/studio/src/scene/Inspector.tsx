import { useState } from "react";
import type { Spawned } from "../analysis";
import { show } from "../documents";
import { append, type Json, type JsonObject, listOf, objectOf, objectsOf, textOf, withPath } from "../json";
import { shortName, useProject } from "../project";
import { below, Menu, type MenuRequest, Tool } from "../shell/controls";
import { Field, ValueField } from "../shell/fields";
import { ask, attempt } from "../shell/notices";
import { componentOf, drawnComponents, overridesOf, prefabOf } from "./model";
import { Component } from "./Properties";
import { isOverridden, override, overrideField, type Path, withOverrides } from "./prefabs";

interface Props {
  json: JsonObject;
  edit(how: (json: JsonObject) => JsonObject): void;
}

function AddComponent({ has, add }: { has: string[]; add(type: string, data: Json): void }) {
  const defaults = useProject((s) => s.components);
  const [menu, setMenu] = useState<MenuRequest>();
  const addOther = async () => {
    const reply = await ask({
      title: "Add a component",
      detail: "Its type, such as Health.",
      answers: ["Add"],
      text: "",
    });
    const type = reply?.text.trim();
    if (type && !has.includes(type)) add(type, {});
  };
  const offered = Object.entries({ ...defaults, ...drawnComponents }).filter(
    ([type]) => type !== "Name" && !has.includes(type),
  );
  const items: MenuRequest["items"] = offered.map(([type, data]) => [type, () => add(type, data ?? {})]);
  items.push(["Another…", () => attempt(addOther())]);
  return (
    <>
      <Tool
        icon="plus"
        label="Add component"
        wide
        className="outlined add-component"
        onClick={(e) => setMenu({ ...below(e.currentTarget), items })}
      />
      {menu && <Menu {...menu} close={() => setMenu(undefined)} />}
    </>
  );
}

function NameRow({ name, commit }: { name: string; commit(name: string): void }) {
  return (
    <div className="pair">
      <span>name</span>
      <Field label="Entity name" text={name} commit={commit} />
    </div>
  );
}

/** An entity that is written out in its file. */
export function PlainEntity({ json, edit }: Props) {
  const write = (path: Path, value: Json | undefined) => edit((now) => objectOf(withPath(now, path, value)));
  const add = (type: string, data: Json) =>
    edit((now) => (componentOf(now, type) ? now : append(now, "components", { type, data })));
  return (
    <>
      <NameRow name={textOf(json.name)} commit={(name) => write(["name"], name)} />
      <div className="pair">
        <span title="An entity that is not visible is not spawned.">visible</span>
        <ValueField
          type="bool"
          label="visible"
          value={json.visible !== false}
          commit={(visible) => write(["visible"], visible)}
        />
      </div>
      {[...listOf(json.components).map(objectOf).entries()].map(([i, { type, data }]) => (
        <Component
          key={i}
          component={textOf(type)}
          value={data}
          write={(path, value) => write(["components", i, "data", ...path], value)}
          remove={() => write(["components", i], undefined)}
        />
      ))}
      <AddComponent has={objectsOf(json.components).map((c) => textOf(c.type))} add={add} />
    </>
  );
}

/** One entity of an instance, as it is spawned. Each edit becomes an override. */
function Part({ json, edit, of }: Props & { of: Spawned }) {
  const set = (fields: JsonObject) => edit((now) => override(now, { prefabEntityId: of.part, ...fields }));
  const components = Object.entries(of.components ?? {}).filter(([type]) => type !== "Name");
  return (
    <>
      <NameRow name={of.name} commit={(value) => set({ type: "name", value })} />
      {components.map(([type, data]) => (
        <Component
          key={type}
          component={type}
          value={data}
          overrides={(field) => isOverridden(json, of.part, type, field)}
          write={(path, value) => edit((now) => overrideField(now, of, type, path, value))}
          remove={() => set({ type: "component_removed", componentType: type })}
        />
      ))}
      <AddComponent
        has={components.map(([type]) => type)}
        add={(type, data) => set({ type: "component_replaced", componentData: { type, data } })}
      />
    </>
  );
}

function describe({ type, componentType, componentData, propertyName }: JsonObject): string {
  if (type === "property") return `${componentType}.${propertyName}`;
  if (type === "component_removed") return `without ${componentType}`;
  return componentData ? `with its own ${objectOf(componentData).type}` : textOf(type);
}

export function Instance({ json, edit, parts }: Props & { parts: Spawned[] }) {
  const file = prefabOf(json);
  const drop = (index: number) => edit((now) => withOverrides(now, overridesOf(now).toSpliced(index, 1)));
  return (
    <>
      <section className="component" aria-label="Overrides">
        <header>
          <h3>Instance of {shortName(file)}</h3>
          <span className="spring" />
          <Tool icon="prefab" label="Open" wide hint={file} onClick={() => show({ file })} />
        </header>
        {overridesOf(json).length === 0 && (
          <p className="quiet">What you change below overrides the prefab, for this instance alone.</p>
        )}
        {[...overridesOf(json).entries()].map(([i, entry]) => (
          <div key={i} className="removable">
            <span className="row">{describe(entry)}</span>
            <small>{parts.find(({ part }) => part === textOf(entry.prefabEntityId))?.name}</small>
            <Tool icon="close" label={`Remove the override ${describe(entry)}`} onClick={() => drop(i)} />
          </div>
        ))}
      </section>
      {parts.map((of, i) => (
        <details key={of.part} open={i === 0} className="part" aria-label={of.name}>
          <summary>{of.name}</summary>
          <Part json={json} edit={edit} of={of} />
        </details>
      ))}
    </>
  );
}
