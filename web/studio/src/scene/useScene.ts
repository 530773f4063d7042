// The selection in a scene or prefab, and what can be done with it.
import { useMemo, useState } from "react";
import type { Pose } from "../analysis";
import { change } from "../documents";
import type { Point } from "../graph/model";
import { type JsonObject, own } from "../json";
import { useDebug } from "../play/store";
import { isPicture, stem, useProject } from "../project";
import { assetUrl } from "../protocol";
import { attempt } from "../shell/notices";
import { request } from "../socket";
import {
  addEntity,
  addInstance,
  changeEntity,
  drawnComponents,
  duplicateEntity,
  type Entity,
  isPrefab,
  outline,
  removeEntities,
  setParent,
  subtree,
} from "./model";
import { localTo, place, placing } from "./prefabs";

/** The entity that was last selected in each scene. */
const selections = new Map<string, number>();

const origin: Pose = { x: 0, y: 0, angle: 0, scaleX: 1, scaleY: 1 };

/** Selecting an entity while the game runs watches the one of that name. */
function watchNamesake(entity: Entity | undefined) {
  const living = useDebug.getState().report.entities.find((e) => e.name === entity?.name);
  if (living) attempt(request("watch", { entity: living.id }));
}

async function spriteOf(texture: string): Promise<JsonObject> {
  const image = Object.assign(new Image(), { src: assetUrl(texture) });
  await image.decode();
  const size = { x: image.naturalWidth || 100, y: image.naturalHeight || 100 };
  return { type: "Sprite", data: { ...drawnComponents.Sprite, size, texture } };
}

export function useScene(path: string, scene: JsonObject) {
  const plan = useProject((s) => own(s.plans, path));
  const entities = useMemo(() => outline(scene), [scene]);
  const [selected, setSelected] = useState(selections.get(path));
  const entity = entities.find((e) => e.index === selected);
  const inPrefab = isPrefab(path);
  const select = (index: number) => {
    selections.set(path, index);
    setSelected(index);
    watchNamesake(entities.find((e) => e.index === index));
  };
  const adding = (how: (scene: JsonObject) => JsonObject) => {
    change(path, how);
    select(entities.length);
  };
  /** The entity as it is spawned, or each entity of an instance, the root first. */
  const partsOf = (e: Entity | undefined) =>
    plan?.entities.filter(({ owner }) => owner === e?.id).sort((a, b) => Number(b.top) - Number(a.top)) ?? [];
  return {
    plan,
    entities,
    entity,
    family: useMemo(() => subtree(scene, selected ?? -1), [scene, selected]),
    select,
    partsOf,
    edit: ({ index }: Entity, how: (json: JsonObject) => JsonObject) =>
      change(path, (now) => changeEntity(now, index, how)),
    add: () => adding((now) => addEntity(now, inPrefab)),
    duplicate: ({ index }: Entity) => adding((now) => duplicateEntity(now, inPrefab, index)),
    remove({ index }: Entity) {
      change(path, (now) => removeEntities(now, subtree(now, index)));
      select(-1);
    },
    move(e: Entity, by: Point) {
      const [root] = partsOf(e);
      if (!root) return;
      const to = localTo(root.frame, { x: root.pose.x + by.x, y: root.pose.y + by.y });
      change(path, (now) => changeEntity(now, e.index, (json) => place(json, root, to)));
    },
    /** The entity stays where it is on the plan. */
    reparent(e: Entity, parent: Entity | undefined) {
      const [root] = partsOf(e);
      const stay = (json: JsonObject) =>
        root ? place(json, root, localTo(partsOf(parent)[0]?.pose ?? origin, root.pose)) : json;
      change(path, (now) => changeEntity(setParent(now, e.index, parent), e.index, stay));
    },
    /** Adds an instance of a prefab, or a sprite of a picture, at a point of the plan. */
    async put(file: string, at: Point) {
      const position = localTo(origin, at);
      if (isPicture(file)) {
        const sprite = await spriteOf(file);
        adding((now) => addEntity(now, inPrefab, stem(file), [sprite], position));
      } else if (isPrefab(file) && file !== path) {
        const overrides = await placing(file, position);
        adding((now) => addInstance(now, inPrefab, file, overrides));
      }
    },
  };
}

export type Scene = ReturnType<typeof useScene>;
