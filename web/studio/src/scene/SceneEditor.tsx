import { useEffect, useState } from "react";
import { type JsonObject, objectsOf, textOf } from "../json";
import { shortName, useProject } from "../project";
import { below, count, Icon, Menu, type MenuRequest, SidePanel, Tool } from "../shell/controls";
import { Choice, isForEditor } from "../shell/fields";
import { History } from "../shell/History";
import { attempt } from "../shell/notices";
import { Instance, PlainEntity } from "./Inspector";
import { type Entity, isPrefab, prefabOf, rootOf } from "./model";
import { Plan } from "./Plan";
import { makePrefab } from "./prefabs";
import { type Scene, useScene } from "./useScene";

/** The prefab that an entity is an instance of, or else the graph, state machine or tree that it runs. */
function runs({ json }: Entity): string {
  const files = objectsOf(json.components)
    .map(({ data }) => data as JsonObject | undefined)
    .map((data) => textOf(data?.graph ?? data?.fsm ?? data?.bt));
  return shortName(prefabOf(json) || (files.find(Boolean) ?? ""));
}

function Outline({ editing: { entities, entity, select } }: { editing: Scene }) {
  return (
    <section className="panel" aria-label="Entities">
      <header>
        <h2>Entities</h2>
      </header>
      <div className="scroll">
        {entities.map((e) => (
          <button
            key={e.index}
            type="button"
            className="row"
            style={{ paddingLeft: 8 + 14 * Math.min(e.depth, 10) }}
            aria-current={e === entity}
            onClick={() => select(e.index)}
          >
            <Icon name={prefabOf(e.json) ? "prefab" : "scene"} />
            <span>{e.name}</span>
            <small>{runs(e)}</small>
          </button>
        ))}
      </div>
    </section>
  );
}

function ParentChoice({ editing, entity, inPrefab }: { editing: Scene; entity: Entity; inPrefab: boolean }) {
  const family = new Set(editing.family.map((e) => e.index));
  const others = new Map(editing.entities.filter((e) => !family.has(e.index)).map((e) => [e.id, e]));
  return (
    <div className="pair">
      <span>parent</span>
      <Choice
        label="Parent"
        none={inPrefab && entity.parent ? undefined : "(none)"}
        value={entity.parent?.id ?? ""}
        choices={[...others.keys()]}
        name={(id) => others.get(id)?.name ?? id}
        commit={(id) => editing.reparent(entity, others.get(id))}
      />
    </div>
  );
}

function Inspector({ editing, path, scene }: { editing: Scene; path: string; scene: JsonObject }) {
  const { entity } = editing;
  if (!entity) return <p className="quiet">Select an entity.</p>;
  const props = { json: entity.json, edit: (how: (json: JsonObject) => JsonObject) => editing.edit(entity, how) };
  const isRoot = isPrefab(path) && entity.json === rootOf(scene);
  return (
    <div key={entity.index}>
      {!isRoot && <ParentChoice editing={editing} entity={entity} inPrefab={isPrefab(path)} />}
      {prefabOf(entity.json) ? <Instance {...props} parts={editing.partsOf(entity)} /> : <PlainEntity {...props} />}
    </div>
  );
}

function Toolbar({ editing, path }: { editing: Scene; path: string }) {
  const { entity } = editing;
  const prefabs = useProject((s) => s.prefabs).filter((file) => file !== path);
  const [menu, setMenu] = useState<MenuRequest>();
  const items: MenuRequest["items"] = prefabs.map((file) => [
    shortName(file),
    () => attempt(editing.put(file, { x: 0, y: 0 })),
  ]);
  useEffect(() => {
    const press = (e: KeyboardEvent) => {
      const key = (e.ctrlKey || e.metaKey ? "+" : "") + e.key.toLowerCase();
      const command = { delete: editing.remove, "+d": editing.duplicate }[key];
      if (!command || !entity || !isForEditor(e)) return;
      e.preventDefault();
      command(entity);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
  return (
    <div className="toolbar" role="toolbar" aria-label="Scene">
      <Tool icon="plus" label="Entity" wide className="outlined" onClick={editing.add} />
      <Tool
        icon="plus"
        label="Instance"
        wide
        className="outlined"
        disabled={items.length === 0}
        onClick={(e) => setMenu({ ...below(e.currentTarget), items })}
      />
      <Tool
        icon="prefab"
        label="Make prefab"
        wide
        disabled={!entity || prefabOf(entity.json) !== ""}
        onClick={() => entity && attempt(makePrefab(path, entity))}
      />
      <Tool
        icon="copy"
        label="Duplicate entity"
        hint="Ctrl+D"
        disabled={!entity}
        onClick={() => entity && editing.duplicate(entity)}
      />
      <Tool
        icon="trash"
        label="Delete entity"
        hint="Delete"
        disabled={!entity}
        onClick={() => entity && editing.remove(entity)}
      />
      <hr />
      <History path={path} />
      <span className="spring" />
      <small>{count(editing.entities.length, "entity", "entities")}</small>
      {menu && <Menu {...menu} close={() => setMenu(undefined)} />}
    </div>
  );
}

export function SceneEditor({ path, scene }: { path: string; scene: JsonObject }) {
  const editing = useScene(path, scene);
  const { plan, entities, entity, family } = editing;
  const withOwner = (id: string, act: (e: Entity) => void) => {
    const owner = entities.find((e) => e.id === id);
    if (owner) act(owner);
  };
  return (
    <div className="editor">
      <Toolbar editing={editing} path={path} />
      <div className="scene">
        <div className="canvas">
          {plan && (
            <Plan
              plan={plan}
              selected={entity?.id}
              carried={new Set(family.map((e) => e.id))}
              select={(id) => withOwner(id, (e) => editing.select(e.index))}
              move={(id, by) => withOwner(id, (e) => editing.move(e, by))}
              drop={(file, at) => attempt(editing.put(file, at))}
            />
          )}
          {entities.length === 0 && (
            <div className="empty hint">
              <Icon name="scene" />
              <h2>This {isPrefab(path) ? "prefab has no entity of its own" : "scene is empty"}</h2>
              <p>Add an entity, or drag a prefab or a picture here.</p>
            </div>
          )}
        </div>
        <section className="panel inspector scroll" aria-label="Inspector">
          <Inspector editing={editing} path={path} scene={scene} />
        </section>
      </div>
      <SidePanel>
        <Outline editing={editing} />
      </SidePanel>
    </div>
  );
}
