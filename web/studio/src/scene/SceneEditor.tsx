import { useMemo, useState } from "react";
import { change } from "../documents";
import { type JsonObject, listOf, objectOf, textOf, withPath } from "../json";
import { useDebug } from "../play/store";
import { pathOf, stem } from "../project";
import { count, Icon, SidePanel, Tool } from "../shell/controls";
import { History } from "../shell/History";
import { attempt } from "../shell/notices";
import { request } from "../socket";
import { Inspector } from "./Inspector";
import {
  addEntity,
  dataOf,
  type Entity,
  isPrefab,
  outline,
  positionOf,
  positionPath,
  prefabOf,
  removeEntity,
} from "./model";
import { Plan } from "./Plan";

/** The entity that was last selected in each scene. */
const selections = new Map<string, number>();

/** Selecting an entity while the game runs watches the one of that name. */
function watchNamesake(entity: Entity | undefined) {
  const living = useDebug.getState().report.entities.find((e) => e.name === entity?.name);
  if (living) attempt(request("watch", { entity: living.id }));
}

export function SceneEditor({ path, scene }: { path: string; scene: JsonObject }) {
  const entities = useMemo(() => outline(scene), [scene]);
  const [selected, setSelected] = useState(selections.get(path));
  const entity = entities.find((e) => e.index === selected);
  const select = (index: number) => {
    selections.set(path, index);
    setSelected(index);
    watchNamesake(entities.find((e) => e.index === index));
  };
  const edit = (index: number, how: (json: JsonObject) => JsonObject) =>
    change(path, (now) => objectOf(withPath(now, ["entities", index], how(objectOf(listOf(now.entities)[index])))));
  const add = () => {
    change(path, (now) => addEntity(now, isPrefab(path)));
    select(entities.length);
  };
  const remove = ({ index }: Entity) => {
    change(path, (now) => removeEntity(now, index));
    select(-1);
  };
  const move = ({ index }: Entity, by: { x: number; y: number }) =>
    edit(index, (json) => {
      const at = positionPath(json) ?? [];
      const { x, y } = positionOf(json);
      return objectOf(withPath(withPath(json, [...at, "x"], x + by.x), [...at, "y"], y + by.y));
    });
  return (
    <div className="editor">
      <div className="toolbar" role="toolbar" aria-label="Scene">
        <Tool icon="plus" label="Entity" wide className="outlined" onClick={add} />
        <Tool icon="trash" label="Delete entity" disabled={!entity} onClick={() => entity && remove(entity)} />
        <hr />
        <History path={path} />
        <span className="spring" />
        <small>{count(entities.length, "entity", "entities")}</small>
      </div>
      <div className="scene">
        <div className="canvas">
          <Plan entities={entities} selected={selected} select={select} move={move} />
          {entities.length === 0 && (
            <div className="empty hint">
              <Icon name="scene" />
              <h2>This scene is empty</h2>
              <p>Add an entity, then give it a ScriptGraphAgent to run a graph.</p>
            </div>
          )}
        </div>
        <section className="panel inspector scroll" aria-label="Inspector">
          {entity ? (
            <Inspector key={entity.index} entity={entity} edit={(how) => edit(entity.index, how)} />
          ) : (
            <p className="quiet">Select an entity.</p>
          )}
        </section>
      </div>
      <SidePanel>
        <section className="panel" aria-label="Entities">
          <header>
            <h2>Entities</h2>
          </header>
          <div className="scroll">
            {entities.map(({ index, name, depth, json }) => (
              <button
                key={index}
                type="button"
                className="row"
                style={{ paddingLeft: 8 + 14 * Math.min(depth, 10) }}
                aria-current={index === selected}
                onClick={() => select(index)}
              >
                <Icon name={prefabOf(json) ? "file" : "scene"} />
                <span>{name}</span>
                <small>{stem(pathOf(textOf(dataOf(json, "ScriptGraphAgent").graph)))}</small>
              </button>
            ))}
          </div>
        </section>
      </SidePanel>
    </div>
  );
}
