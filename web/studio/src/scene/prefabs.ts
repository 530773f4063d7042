// Overrides of a prefab's instance, and making a prefab of an entity.
import type { Pose, Spawned } from "../analysis";
import { docAt, editOf, peek } from "../documents";
import { askForPath, newFile, pretty, suggestPath } from "../files/actions";
import { announce, changeFiles } from "../files/joint";
import type { Point } from "../graph/model";
import { append, type Json, type JsonObject, listOf, objectOf, objectsOf, own, textOf, withPath } from "../json";
import { stem } from "../project";
import {
  changeEntity,
  componentOf,
  dataOf,
  type Entity,
  idOf,
  instanceOf,
  isPrefab,
  overridesOf,
  overridesPath,
  prefabOf,
  removeEntities,
  rootOf,
  subtree,
} from "./model";

export type Path = (string | number)[];

const componentIn = (override: JsonObject) => textOf(override.componentType ?? objectOf(override.componentData).type);

export const withOverrides = (json: JsonObject, overrides: JsonObject[]) =>
  objectOf(withPath(json, overridesPath(json), overrides));

/** Adds an override, in place of those that it makes idle. */
export function override(json: JsonObject, fresh: JsonObject): JsonObject {
  const isIdle = (old: JsonObject) => {
    if (textOf(old.prefabEntityId) !== fresh.prefabEntityId || componentIn(old) !== componentIn(fresh)) return false;
    return (
      textOf(fresh.type).startsWith("component_") ||
      (old.type === fresh.type && old.propertyName === fresh.propertyName)
    );
  };
  return withOverrides(json, [...overridesOf(json).filter((old) => !isIdle(old)), fresh]);
}

const property = (part: string, component: string, field: string, value: Json): JsonObject => ({
  prefabEntityId: part,
  type: "property",
  componentType: component,
  propertyName: field,
  value,
});

const overrideOf = (json: JsonObject, part: string, component: string, field: string) =>
  overridesOf(json).findLast(
    (o) =>
      o.type === "property" &&
      textOf(o.prefabEntityId) === part &&
      o.componentType === component &&
      o.propertyName === field,
  );

export const isOverridden = (json: JsonObject, part: string, component: string, field: string) =>
  overrideOf(json, part, component, field) !== undefined;

/** A field of one part of an instance. The file is asked first, since the server may not have seen the last edit yet. */
const fieldOf = (json: JsonObject, { part, components }: Spawned, component: string, field: string) =>
  overrideOf(json, part, component, field)?.value ?? own(objectOf(own(components ?? {}, component)), field);

/** Writes within a component of one part of an instance. An override holds a whole top-level field. */
export function overrideField(
  json: JsonObject,
  of: Spawned,
  component: string,
  [field, ...rest]: Path,
  value: Json | undefined,
) {
  const whole = withPath(fieldOf(json, of, component, String(field)), rest, value);
  if (whole !== undefined) return override(json, property(of.part, component, String(field), whole));
  const old = overrideOf(json, of.part, component, String(field));
  return withOverrides(
    json,
    overridesOf(json).filter((o) => o !== old),
  );
}

/** Turns a point of the plan into a position under a parent. */
export function localTo(frame: Pose, at: Point): Point {
  const [dx, dy, sin, cos] = [at.x - frame.x, at.y - frame.y, Math.sin(frame.angle), Math.cos(frame.angle)];
  const tidy = (n: number) => (Number.isFinite(n) ? Math.round(n * 100) / 100 + 0 : 0);
  return { x: tidy((dx * cos + dy * sin) / frame.scaleX), y: tidy((dx * sin - dy * cos) / frame.scaleY) };
}

/** Gives an entity, or a part of an instance, a position under its parent. */
export function place(json: JsonObject, of: Spawned, to: Point): JsonObject {
  if (prefabOf(json)) {
    const data = { position: { ...to, z: 0 } };
    const added = { prefabEntityId: of.part, type: "component_added", componentData: { type: "Transform", data } };
    if (!of.components?.Transform) return override(json, added);
    return overrideField(json, of, "Transform", ["position"], {
      ...objectOf(fieldOf(json, of, "Transform", "position")),
      ...to,
    });
  }
  const whole = componentOf(json, "Transform") ? json : append(json, "components", { type: "Transform", data: {} });
  return withPosition(whole, to);
}

function withPosition(json: JsonObject, to: Point): JsonObject {
  const at = listOf(json.components).findIndex((c) => objectOf(c).type === "Transform");
  const position = { ...objectOf(dataOf(json, "Transform").position), ...to };
  return at < 0 ? json : objectOf(withPath(json, ["components", at, "data", "position"], position));
}

/** The overrides that put a new instance at a position. */
export async function placing(prefab: string, at: Point): Promise<JsonObject[]> {
  const root = rootOf(objectOf((await peek(prefab)).value));
  const position = { z: 0, ...objectOf(root && dataOf(root, "Transform").position), ...at };
  return root ? [property(idOf(root), "Transform", "position", position)] : [];
}

/** An entity of a scene or prefab, as a new prefab has it. */
function asPart({ json, id, name }: Entity, parent: Json, children: string[]): JsonObject {
  const { id: _, prefab, overrides, added, removed, ...rest } = json;
  if (objectsOf(added).length + listOf(removed).length > 0) {
    throw new Error(`${name} adds or removes entities of its prefab, which an instance inside a prefab cannot.`);
  }
  return {
    prefabEntityId: id,
    ...rest,
    ...(prefab ? instanceOf(textOf(prefab), true, listOf(overrides)) : {}),
    parent,
    children,
  };
}

/** Moves an entity and all below it to a new prefab, and leaves an instance of that in its place. */
export async function makePrefab(path: string, { index, name }: Entity): Promise<void> {
  const file = await askForPath(`Make a prefab of ${name}`, "Create", suggestPath(name, ".esprefab"));
  if (!file) return;
  const joint = await changeFiles(`Make the prefab ${file}`, () => {
    const doc = docAt(path);
    const scene = objectOf(doc?.value);
    const [root, ...below] = subtree(scene, index);
    if (!doc || !root) throw new Error(`${name} is no longer there.`);
    const childrenOf = (parent: Entity) => below.filter((e) => e.parent === parent).map((e) => e.id);
    const parts = [
      withPosition(asPart(root, null, childrenOf(root)), { x: 0, y: 0 }),
      ...below.map((e) => asPart(e, e.parent?.id ?? null, childrenOf(e))),
    ];
    const { position } = dataOf(root.json, "Transform");
    const overrides = position ? [property(root.id, "Transform", "position", position)] : [];
    const instance = ({ id, prefabEntityId, parent = null }: JsonObject) => ({
      ...(isPrefab(path) ? { prefabEntityId } : { id }),
      name,
      parent,
      ...instanceOf(file, isPrefab(path), overrides),
    });
    const value = removeEntities(changeEntity(scene, index, instance), below);
    const prefab = { version: "2", name: stem(file), rootEntityId: root.id, entities: parts };
    return { edits: [editOf({ ...doc, value }), newFile(file, pretty(prefab))] };
  });
  announce(joint, `${name} is now an instance of ${file}.`);
}
