// Reading and editing the value of a scene or prefab file.
import { append, freeName, type JsonObject, listOf, mapList, numberOf, objectOf, objectsOf, textOf } from "../json";
import { push } from "../lists";
import { pathOf, stem } from "../project";

export interface Entity {
  /** Its position in the file's list. */
  index: number;
  id: string;
  name: string;
  json: JsonObject;
  parent?: Entity;
  depth: number;
}

const idOf = (entity: JsonObject) => textOf(entity.id ?? entity.prefabEntityId);

export const isPrefab = (path: string) => /\.esprefab$/i.test(path);

/** The prefab that an entity is an instance of, or "". */
export const prefabOf = (json: JsonObject) => pathOf(textOf(json.prefab ?? objectOf(json.nestedPrefab).prefabPath));

export const componentOf = (json: JsonObject, type: string) => objectsOf(json.components).find((c) => c.type === type);

export const dataOf = (json: JsonObject, type: string) => objectOf(componentOf(json, type)?.data);

/** The entities, each after its parent. Those in a cycle of parents are listed too. */
export function outline(scene: JsonObject): Entity[] {
  const all = listOf(scene.entities).map((item, index): Entity => {
    const json = objectOf(item);
    return { index, json, id: idOf(json), name: textOf(json.name) || stem(prefabOf(json)) || "Entity", depth: 0 };
  });
  const ids = new Set(all.map((e) => e.id));
  const children = new Map<string, Entity[]>();
  const parentId = (e: Entity) => (ids.has(textOf(e.json.parent)) ? textOf(e.json.parent) : "");
  for (const e of all) push(children, parentId(e), e);
  const listed = new Set<Entity>();
  const stack = [...(children.get("") ?? []), ...all].reverse();
  for (let e = stack.pop(); e; e = stack.pop()) {
    if (listed.has(e)) continue;
    listed.add(e);
    for (const child of (e.id === "" ? [] : (children.get(e.id) ?? [])).toReversed()) {
      if (!listed.has(child)) stack.push(Object.assign(child, { parent: e, depth: e.depth + 1 }));
    }
  }
  return [...listed];
}

export function addEntity(scene: JsonObject, inPrefab: boolean): JsonObject {
  const others = objectsOf(scene.entities);
  const id = others.reduce((free, e) => Math.max(free, (Number(idOf(e)) || 0) + 1), 0);
  const name = freeName("Entity", new Set(others.map((e) => textOf(e.name))));
  const rest = {
    children: [],
    visible: true,
    components: [{ type: "Transform", data: { position: { x: 0, y: 0, z: 0 } } }],
  };
  if (!inPrefab) return append(scene, "entities", { id, name, parent: null, ...rest });
  const parent = scene.rootEntityId ?? null;
  const adopted = mapList(scene, "entities", (e) =>
    idOf(e) === textOf(parent) && e.children ? append(e, "children", String(id)) : e,
  );
  return append(adopted, "entities", { prefabEntityId: String(id), name, parent, ...rest });
}

/** Removes an entity with all that is below it. */
export function removeEntity(scene: JsonObject, index: number): JsonObject {
  const gone = new Set<Entity>();
  for (const e of outline(scene)) if (e.index === index || (e.parent && gone.has(e.parent))) gone.add(e);
  const ids = new Set([...gone].map((e) => e.id));
  const values = new Set([...gone].map((e) => e.json));
  return mapList(scene, "entities", (e) => {
    if (values.has(e)) return undefined;
    return Array.isArray(e.children) ? { ...e, children: e.children.filter((id) => !ids.has(textOf(id))) } : e;
  });
}

/** Where in an entity its position is written, which for an instance of a prefab is an override. */
export function positionPath(json: JsonObject): (string | number)[] | undefined {
  const component = listOf(json.components).findIndex((c) => objectOf(c).type === "Transform");
  if (component >= 0) return ["components", component, "data", "position"];
  const override = listOf(json.overrides).findIndex(
    (o) => objectOf(o).componentType === "Transform" && objectOf(o).propertyName === "position",
  );
  return override < 0 ? undefined : ["overrides", override, "value"];
}

export function positionOf(json: JsonObject): { x: number; y: number } {
  const [list, index, ...keys] = positionPath(json) ?? [];
  let at = objectOf(listOf(json[list ?? ""])[Number(index)]);
  for (const key of keys) at = objectOf(at[key]);
  return { x: numberOf(at.x), y: numberOf(at.y) };
}

/** What a new component of a type that the player draws begins with. The engine's own come with their defaults. */
export const drawnComponents: Record<string, JsonObject> = {
  Sprite: { size: { x: 100, y: 100 }, color: { r: 1, g: 1, b: 1, a: 1 }, texture: "" },
  Text: { content: "Text", fontSize: 24, color: { r: 1, g: 1, b: 1, a: 1 } },
  Camera: { orthoSize: 300, isActive: true },
};
