// Reading and editing the value of a scene or prefab file.
import {
  append,
  freeName,
  type Json,
  type JsonObject,
  listOf,
  mapList,
  objectOf,
  objectsOf,
  textOf,
  withKey,
  withPath,
} from "../json";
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

export const idOf = (entity: JsonObject) => textOf(entity.id ?? entity.prefabEntityId);

export const isPrefab = (path: string) => /\.esprefab$/i.test(path);

/** The prefab that an entity is an instance of, or "". */
export const prefabOf = (json: JsonObject) => pathOf(textOf(json.prefab ?? objectOf(json.nestedPrefab).prefabPath));

/** Where an instance keeps its overrides. */
export const overridesPath = (json: JsonObject) => (json.nestedPrefab ? ["nestedPrefab", "overrides"] : ["overrides"]);

export const overridesOf = (json: JsonObject) => objectsOf(objectOf(json.nestedPrefab ?? json).overrides);

export const componentOf = (json: JsonObject, type: string) => objectsOf(json.components).find((c) => c.type === type);

export const dataOf = (json: JsonObject, type: string) => objectOf(componentOf(json, type)?.data);

/** The entities, each after its parent. Those in a cycle of parents are listed too. */
export function outline(scene: JsonObject): Entity[] {
  const all = listOf(scene.entities).map((item, index): Entity => {
    const json = objectOf(item);
    const renamed = overridesOf(json).findLast((override) => override.type === "name")?.value;
    const name = textOf(renamed ?? json.name) || stem(prefabOf(json)) || "Entity";
    return { index, json, id: idOf(json), name, depth: 0 };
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

/** An entity and all that is below it, each after its parent. */
export function subtree(scene: JsonObject, index: number): Entity[] {
  const found = new Set<Entity>();
  for (const e of outline(scene)) if (e.index === index || (e.parent && found.has(e.parent))) found.add(e);
  return [...found];
}

export const changeEntity = (scene: JsonObject, index: number, how: (json: JsonObject) => JsonObject) =>
  objectOf(withPath(scene, ["entities", index], how(objectOf(listOf(scene.entities)[index]))));

/** The id of an entity as its file spells it: a number in a scene, and text in a prefab. */
export const rawIdOf = (json: JsonObject): Json => json.id ?? json.prefabEntityId ?? null;

/** Returns a function that gives ids which no entity has. Those of a variant must differ from its base's too. */
function idSource(scene: JsonObject, inPrefab: boolean): () => JsonObject {
  const numberIn = (e: JsonObject) => Number(idOf(e).replace(/^own/, "")) || 0;
  let free = objectsOf(scene.entities).reduce((most, e) => Math.max(most, numberIn(e) + 1), 0);
  return () => (inPrefab ? { prefabEntityId: `${scene.basePrefab ? "own" : ""}${free++}` } : { id: free++ });
}

/** Makes each list of children agree with the parents that entities name. Estella keeps both. */
function withChildren(scene: JsonObject): JsonObject {
  const children = new Map<string, Json[]>();
  for (const e of objectsOf(scene.entities)) push(children, textOf(e.parent), rawIdOf(e));
  return mapList(scene, "entities", (e) => {
    if (!Array.isArray(e.children)) return e;
    const now = new Set(children.get(idOf(e)));
    return { ...e, children: [...new Set([...e.children.filter((id) => now.has(id)), ...now])] };
  });
}

/** The root of a prefab, unless it has been deleted. */
export function rootOf(prefab: JsonObject): JsonObject | undefined {
  const all = objectsOf(prefab.entities);
  return prefab.rootEntityId === undefined && !prefab.basePrefab
    ? all[0]
    : all.find((e) => idOf(e) === textOf(prefab.rootEntityId));
}

/** Adds an entity. In a prefab it goes under the root, or becomes the root if there is none. */
function add(scene: JsonObject, inPrefab: boolean, name: string, rest: JsonObject): JsonObject {
  const id = idSource(scene, inPrefab)();
  const root = inPrefab ? rootOf(scene) : undefined;
  const parent = root ? rawIdOf(root) : scene.basePrefab ? (scene.rootEntityId ?? null) : null;
  const added = withChildren(append(scene, "entities", { ...id, name, parent, ...rest }));
  return inPrefab && !root && !scene.basePrefab ? { ...added, rootEntityId: rawIdOf(id) } : added;
}

const namesIn = (scene: JsonObject) => new Set(outline(scene).map((e) => e.name));

export function addEntity(
  scene: JsonObject,
  inPrefab: boolean,
  name = "Entity",
  more: JsonObject[] = [],
  at = { x: 0, y: 0 },
) {
  const components = [{ type: "Transform", data: { position: { ...at, z: 0 } } }, ...more];
  return add(scene, inPrefab, freeName(name, namesIn(scene)), { children: [], visible: true, components });
}

/** The keys that make an entity an instance of a prefab. */
export const instanceOf = (prefab: string, inPrefab: boolean, overrides: Json[]): JsonObject =>
  inPrefab
    ? { children: [], components: [], nestedPrefab: { prefabPath: prefab, overrides } }
    : { prefab, overrides, added: [], removed: [] };

export const addInstance = (scene: JsonObject, inPrefab: boolean, prefab: string, overrides: Json[]) =>
  add(scene, inPrefab, stem(prefab), instanceOf(prefab, inPrefab, overrides));

/** Removes some entities. A prefab that loses its root names none. */
export function removeEntities(scene: JsonObject, gone: Entity[]): JsonObject {
  const values = new Set(gone.map((e) => e.json));
  const left = withChildren(mapList(scene, "entities", (e) => (values.has(e) ? undefined : e)));
  return !scene.basePrefab && !rootOf(left) ? withKey(left, "rootEntityId", undefined) : left;
}

/** Adds a copy of an entity and all below it. A copy of a prefab's root goes under that root. */
export function duplicateEntity(scene: JsonObject, inPrefab: boolean, index: number): JsonObject {
  const nextId = idSource(scene, inPrefab);
  const ids = new Map<Entity | undefined, Json>();
  const copies = subtree(scene, index).map((e, i): JsonObject => {
    const id = nextId();
    ids.set(e, rawIdOf(id));
    if (i > 0) return { ...e.json, ...id, parent: ids.get(e.parent) };
    const parent = inPrefab && e.json === rootOf(scene) ? rawIdOf(e.json) : (e.json.parent ?? null);
    return { ...e.json, ...id, parent, name: freeName(e.name.replace(/\d+$/, "") || e.name, namesIn(scene)) };
  });
  return withChildren(append(scene, "entities", ...copies));
}

export const setParent = (scene: JsonObject, index: number, parent: Entity | undefined) =>
  withChildren(changeEntity(scene, index, (json) => ({ ...json, parent: parent ? rawIdOf(parent.json) : null })));

/** What a new component of a type that the player draws begins with. The engine's own come with their defaults. */
export const drawnComponents: Record<string, JsonObject> = {
  Sprite: { size: { x: 100, y: 100 }, color: { r: 1, g: 1, b: 1, a: 1 }, texture: "" },
  Text: { content: "Text", fontSize: 24, color: { r: 1, g: 1, b: 1, a: 1 } },
  Camera: { orthoSize: 300, isActive: true },
};
