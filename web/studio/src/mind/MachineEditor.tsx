import { useMemo, useState } from "react";
import { change } from "../documents";
import { type Json, type JsonObject, objectsOf, swapped, textOf, withKey } from "../json";
import { useProject } from "../project";
import { Tool } from "../shell/controls";
import { Choice, Field, ValueField } from "../shell/fields";
import { listFor } from "../shell/Names";
import { toast } from "../shell/notices";
import { type Adding, Board } from "./Board";
import { LeafFields, leafOf } from "./Leaf";
import {
  addState,
  cardsOf,
  connect,
  freeStateName,
  guardsOf,
  hooks,
  moveStates,
  remove,
  renameState,
  stateNames,
  transitionsOf,
  writeState,
} from "./machine";

/** A verb with no parameters is written as its name alone. */
const written = (leaf: JsonObject) =>
  leaf.name === "" ? undefined : Object.keys(leaf).length === 1 ? leaf.name : leaf;

function Guards({ guards, commit }: { guards: JsonObject[]; commit(guards: JsonObject[]): void }) {
  const ops = useProject((s) => s.guards);
  return [...guards.entries()].map(([i, guard]) => {
    const set = (key: string) => (value: Json | undefined) => commit(guards.with(i, withKey(guard, key, value)));
    return (
      <div key={i} className="guard">
        <Field label="Blackboard key" placeholder="blackboard key" text={textOf(guard.key)} commit={set("key")} />
        <Choice label="Test" value={textOf(guard.op)} choices={ops} commit={set("op")} />
        <ValueField type="any" label="Compared with" value={guard.value} commit={set("value")} />
        <Tool icon="close" label="Remove this guard" onClick={() => commit(guards.toSpliced(i, 1))} />
      </div>
    );
  });
}

interface TransitionProps {
  all: JsonObject[];
  index: number;
  states: string[];
  commit(all: JsonObject[]): void;
}

function Transition({ all, index, states, commit }: TransitionProps) {
  const transition = all[index] ?? {};
  const guards = guardsOf(transition);
  const set = (key: string, value: Json | undefined) => commit(all.with(index, withKey(transition, key, value)));
  const setGuards = (to: JsonObject[]) => set("guard", to.length > 1 ? to : to[0]);
  return (
    <section className="component" aria-label={`Transition ${index + 1}`}>
      <header>
        <h3>To</h3>
        <Choice label="To" value={textOf(transition.to)} choices={states} commit={(to) => set("to", to)} />
        <span className="spring" />
        <Tool
          icon="plus"
          label="Guard"
          wide
          hint="a test of the blackboard"
          onClick={() => setGuards([...guards, { key: "", op: "==", value: true }])}
        />
        <Tool
          icon="up"
          label="Try this one sooner"
          disabled={index === 0}
          onClick={() => commit(swapped(all, index, index - 1))}
        />
        <Tool icon="trash" label="Remove this transition" onClick={() => commit(all.toSpliced(index, 1))} />
      </header>
      <div className="pair">
        <span title="The action fsm.fire makes a trigger pending.">trigger</span>
        <Field
          label="trigger"
          list={listFor("trigger")}
          text={textOf(transition.trigger)}
          commit={(to) => set("trigger", to.trim() || undefined)}
        />
      </div>
      <LeafFields
        label="condition"
        condition
        leaf={leafOf(transition.condition)}
        commit={(leaf) => set("condition", written(leaf))}
      />
      <Guards guards={guards} commit={setGuards} />
    </section>
  );
}

interface Props {
  path: string;
  machine: JsonObject;
}

function State({ path, machine, state, renamed }: Props & { state: JsonObject; renamed(to: string): void }) {
  const name = textOf(state.name);
  const states = stateNames(machine);
  const transitions = transitionsOf(state);
  const set = (key: string, value: Json | undefined) => change(path, (now) => writeState(now, name, [key], value));
  const rename = (to: string) => {
    if (to === "" || to === name) return;
    if (states.includes(to)) return toast(`There is already a state “${to}”.`);
    change(path, (now) => renameState(now, name, to));
    renamed(to);
  };
  return (
    <>
      <div className="pair">
        <span>name</span>
        <Field label="State name" text={name} commit={(to) => rename(to.trim())} />
      </div>
      <div className="pair">
        <span>initial</span>
        <ValueField
          type="bool"
          label="initial"
          value={machine.initial === name}
          commit={() => change(path, (now) => ({ ...now, initial: name }))}
        />
      </div>
      {Object.entries(hooks).map(([key, label]) => (
        <LeafFields key={key} label={label} leaf={leafOf(state[key])} commit={(leaf) => set(key, written(leaf))} />
      ))}
      {[...transitions.keys()].map((index) => (
        <Transition
          key={index}
          all={transitions}
          index={index}
          states={states}
          commit={(all) => set("transitions", all)}
        />
      ))}
      <p className="quiet">Drag from “new transition” to a state. The first transition that holds is taken.</p>
    </>
  );
}

export function MachineEditor({ path, machine }: Props) {
  const cards = useMemo(() => cardsOf(machine), [machine]);
  const [chosen, choose] = useState<ReadonlySet<string>>(new Set());
  const state = chosen.size === 1 ? objectsOf(machine.states).find((s) => chosen.has(textOf(s.name))) : undefined;
  const add = ({ at, from }: Adding) => {
    const name = freeStateName(machine);
    change(path, (now) => (from ? connect(addState(now, name, at), from, name) : addState(now, name, at)));
    choose(new Set([name]));
  };
  // A name that is handed over late, as its field goes, must not take the selection back.
  const follow = (from: string) => (to: string) => choose((now) => (now.has(from) ? new Set([to]) : now));
  return (
    <Board
      path={path}
      cards={cards}
      noun="State"
      chosen={chosen}
      choose={choose}
      add={add}
      move={moveStates}
      connect={connect}
      remove={remove}
    >
      {state ? (
        <State
          key={textOf(state.name)}
          path={path}
          machine={machine}
          state={state}
          renamed={follow(textOf(state.name))}
        />
      ) : (
        <p className="quiet">Select a state, or right-click the canvas to add one.</p>
      )}
    </Board>
  );
}
