// Reading and editing the value of a state machine's file.
import type { Point } from "../graph/model";
import {
  append,
  freeName,
  isObject,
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
import type { Outlet } from "./Board";
import { type Card, placed } from "./cards";
import { describeLeaf } from "./Leaf";

export const hooks = { onEnter: "on enter", onUpdate: "each tick", onExit: "on exit" };

const nameOf = (state: JsonObject) => textOf(state.name);

export const stateNames = (machine: JsonObject) => objectsOf(machine.states).map(nameOf);

export const transitionsOf = (state: JsonObject) => listOf(state.transitions).map(objectOf);

export const guardsOf = ({ guard }: JsonObject) => (isObject(guard) ? [guard] : objectsOf(guard));

function describe(transition: JsonObject): string {
  const guards = guardsOf(transition).map(({ key, op, value }) => [key, op, JSON.stringify(value)].join(" ").trim());
  return (
    [textOf(transition.trigger), describeLeaf(transition.condition), ...guards].filter(Boolean).join(" and ") ||
    "at once"
  );
}

/** A card's first rows are its transitions, in order, and then comes a free pin. */
export const cardsOf = (machine: JsonObject): Card[] =>
  objectsOf(machine.states).map((json) => {
    const first = json.name === machine.initial;
    const rows = [
      ...transitionsOf(json).map((t) => ({ text: describe(t), to: textOf(t.to) })),
      { text: "new transition", to: "" },
      ...Object.entries(hooks).flatMap(([key, label]) =>
        describeLeaf(json[key]) ? { text: `${label}: ${describeLeaf(json[key])}` } : [],
      ),
    ];
    return {
      id: nameOf(json),
      title: nameOf(json),
      subtitle: first ? "initial state" : "state",
      group: first ? "Events" : "Variables",
      rows,
      first,
      json,
    };
  });

export const changeState = (machine: JsonObject, name: string, how: (state: JsonObject) => JsonObject) =>
  mapList(machine, "states", (state) => (nameOf(state) === name ? how(state) : state));

export const writeState = (machine: JsonObject, name: string, path: (string | number)[], value: Json | undefined) =>
  changeState(machine, name, (state) => objectOf(withPath(state, path, value)));

export const freeStateName = (machine: JsonObject) => freeName("State", new Set(stateNames(machine)));

export function addState(machine: JsonObject, name: string, at: Point): JsonObject {
  const initial = stateNames(machine).includes(textOf(machine.initial)) ? machine.initial : name;
  return append({ ...machine, initial }, "states", placed({ name }, at));
}

export const moveStates = (machine: JsonObject, to: Map<string, Point>) =>
  mapList(machine, "states", (state) => placed(state, to.get(nameOf(state))));

/** Leads a transition to another state, or from the free pin adds one. */
export const connect = (machine: JsonObject, { card, row }: Outlet, to: string) =>
  writeState(machine, card, ["transitions", row, "to"], to);

export function renameState(machine: JsonObject, name: string, to: string): JsonObject {
  const renamed = mapList(machine, "states", (state) =>
    mapList(nameOf(state) === name ? { ...state, name: to } : state, "transitions", (t) =>
      t.to === name ? { ...t, to } : t,
    ),
  );
  return machine.initial === name ? { ...renamed, initial: to } : renamed;
}

/** Removes states, with the transitions into them. If the initial state goes, the first that is left takes its part. */
export function remove(machine: JsonObject, states: ReadonlySet<string>, wires: Outlet[]): JsonObject {
  const left = mapList(machine, "states", (state) => {
    const cut = wires.filter(({ card }) => card === nameOf(state)).map(({ row }) => listOf(state.transitions)[row]);
    if (states.has(nameOf(state))) return undefined;
    return mapList(state, "transitions", (t) => (cut.includes(t) || states.has(textOf(t.to)) ? undefined : t));
  });
  return states.has(textOf(machine.initial)) ? withKey(left, "initial", stateNames(left)[0]) : left;
}
