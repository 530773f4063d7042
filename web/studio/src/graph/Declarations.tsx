import { memo, type PointerEvent as ReactPointerEvent, useMemo, useState } from "react";
import { change, docAt } from "../documents";
import { rename } from "../files/renaming";
import { type JsonObject, objectOf, objectsOf, textOf } from "../json";
import type { DataType } from "../protocol";
import { count, Search, Tool } from "../shell/controls";
import { Choice, Field, ValueField } from "../shell/fields";
import { ask, attempt } from "../shell/notices";
import { deletePort } from "./callers";
import {
  declare,
  nameOf,
  namesIn,
  retype,
  type Section,
  setDefault,
  type Usage,
  undeclare,
  usage,
} from "./declarations";

const types: DataType[] = ["number", "bool", "string", "entity"];
const kinds = { inputs: "input", outputs: "output", variables: "local" } as const;
const titles = { inputs: "Inputs", outputs: "Outputs", variables: "Variables" };

interface Props {
  path: string;
  graph: JsonObject;
  /** Called when a variable that was dragged is let go. */
  drop(name: string, e: PointerEvent): void;
}

function describe(use: Usage | undefined): string {
  const parts = [use?.reads && count(use.reads, "read"), use?.writes && count(use.writes, "write")];
  return parts.filter(Boolean).join(", ") || "unused";
}

/** Follows the pointer itself, because a browser's own drag and drop takes the modifier keys for its own ends. */
function drag(start: ReactPointerEvent, name: string, drop: Props["drop"]) {
  const ghost = Object.assign(document.createElement("div"), { className: "ghost", textContent: name });
  const listening = new AbortController();
  const end = () => {
    listening.abort();
    ghost.remove();
  };
  const follow = (e: PointerEvent) => {
    if (Math.hypot(e.clientX - start.clientX, e.clientY - start.clientY) > 4) document.body.append(ghost);
    ghost.style.translate = `${e.clientX + 8}px ${e.clientY + 8}px`;
  };
  const release = (e: PointerEvent) => {
    end();
    drop(name, e);
  };
  addEventListener("pointermove", follow, listening);
  addEventListener("pointerup", release, listening);
  addEventListener("pointercancel", end, listening);
}

function Entry({ path, drop, section, entry, use }: Props & { section: Section; entry: JsonObject; use?: Usage }) {
  const [renaming, setRenaming] = useState(false);
  const name = nameOf(entry);
  const type = textOf(entry.type) as DataType;
  const edit = (how: (graph: JsonObject) => JsonObject) => change(path, how);
  const commitName = (typed: string) => {
    const to = typed.trim();
    if (to === "" || to === name) return;
    const isSaved = namesIn(objectOf(docAt(path)?.saved), section).includes(name);
    attempt(rename({ kind: kinds[section], file: path, name }, to, isSaved));
  };
  const remove = async () => {
    const used = use ? `It has ${describe(use)}.` : "";
    if (section !== "variables") return deletePort(path, section, name, used);
    const detail = `${used} Its nodes stay on the canvas, without a variable.`;
    if (use && !(await ask({ title: `Delete “${name}”?`, detail, answers: ["Delete"] }))) return;
    edit((g) => undeclare(g, section, name));
  };
  return (
    <li className={`declaration type-${type}`} aria-label={name}>
      {renaming ? (
        <Field
          label="New name"
          text={name}
          commit={commitName}
          autoFocus
          onFocus={(e) => e.target.select()}
          onBlur={() => setRenaming(false)}
        />
      ) : (
        <button
          type="button"
          className={`chip ${section === "variables" ? "draggable" : ""}`}
          title={
            section === "variables" ? "Drag onto the canvas: with Ctrl or ⌘ for a Get, with Alt for a Set." : undefined
          }
          onPointerDown={(e) => section === "variables" && e.button === 0 && drag(e, name, drop)}
          onDoubleClick={() => setRenaming(true)}
        >
          <span>{name}</span>
        </button>
      )}
      <small className={use ? "" : "unused"}>{describe(use)}</small>
      <div>
        <Choice
          label="Type"
          value={type}
          choices={section === "variables" ? types : [...types, "any"]}
          commit={(to) => edit((g) => retype(g, section, name, to))}
        />
        {section !== "outputs" && (
          <ValueField
            type={type}
            value={entry.default}
            label="Default"
            commit={(value) => edit((g) => setDefault(g, section, name, value))}
          />
        )}
        <span className="spring" />
        <Tool icon="rename" label="Rename" onClick={() => setRenaming(true)} />
        <Tool icon="trash" label="Delete" onClick={() => attempt(remove())} />
      </div>
    </li>
  );
}

function List({ section, search, ...props }: Props & { section: Section; search: string }) {
  const entries = objectsOf(props.graph[section]);
  const uses = useMemo(() => usage(props.graph, section), [props.graph, section]);
  const found = [...entries.entries()].filter(([, entry]) =>
    nameOf(entry).toLowerCase().includes(search.toLowerCase()),
  );
  return (
    <section aria-label={titles[section]}>
      <header>
        <h3>{titles[section]}</h3>
        <span className="badge">{entries.length}</span>
        <span className="spring" />
        <Tool icon="plus" label="Add" wide onClick={() => change(props.path, (graph) => declare(graph, section))} />
      </header>
      <ul>
        {found.map(([position, entry]) => (
          <Entry key={position} {...props} section={section} entry={entry} use={uses.get(nameOf(entry))} />
        ))}
      </ul>
    </section>
  );
}

/** The panel of a graph's inputs, outputs and variables. */
export const Declarations = memo(function Declarations(props: Props) {
  const [search, setSearch] = useState("");
  return (
    <section className="panel declarations" aria-label="Declarations">
      <header>
        <h2>This graph</h2>
      </header>
      <Search label="Search variables" text={search} change={setSearch} />
      <div className="scroll">
        {(["inputs", "outputs", "variables"] as const).map((section) => (
          <List key={section} {...props} section={section} search={search} />
        ))}
      </div>
    </section>
  );
});
