// A use of a verb in a state machine or a tree: its name alone, or an object with name, and arg or params.
import { isObject, type Json, type JsonObject, objectOf, own, textOf, withKey } from "../json";
import { useProject } from "../project";
import { Choice, Field, ValueField } from "../shell/fields";
import { listFor, meaningOf } from "../shell/Names";

export const leafOf = (leaf: Json | undefined): JsonObject => (isObject(leaf) ? leaf : { name: textOf(leaf) });

export function describeLeaf(leaf: Json | undefined): string {
  const { name, arg, params } = leafOf(leaf);
  const given = Object.values(objectOf(params)).map(textOf);
  return [textOf(name), ...(given.length > 0 ? given : [textOf(arg)])].join(" ").trim();
}

interface Props {
  label: string;
  leaf: JsonObject;
  /** It is tested, and not run. */
  condition?: boolean;
  commit(leaf: JsonObject): void;
}

export function LeafFields({ label, leaf, condition = false, commit }: Props) {
  const verbs = useProject((s) => s.verbs);
  const name = textOf(leaf.name);
  const params = objectOf(leaf.params);
  const offered = verbs.filter((verb) => (condition ? verb.condition : !verb.pure)).map((verb) => verb.name);
  const choose = (to: string) => commit(withKey(withKey({ ...leaf, name: to }, "arg", undefined), "params", undefined));
  const setParam = (key: string, value: Json | undefined) => {
    const given = withKey(params, key, value);
    commit(withKey(leaf, "params", Object.keys(given).length > 0 ? given : undefined));
  };
  const byArg = leaf.arg !== undefined && Object.keys(params).length === 0;
  return (
    <>
      <div className="pair">
        <span>{label}</span>
        <Choice label={label} none="(none)" value={name} choices={offered} commit={choose} />
      </div>
      {byArg && (
        <div className="pair nested">
          <span title="All the parameters in one text. Empty it to give them one by one.">arg</span>
          <Field
            label={`${label} arg`}
            text={textOf(leaf.arg)}
            commit={(arg) => commit(withKey(leaf, "arg", arg || undefined))}
          />
        </div>
      )}
      {!byArg &&
        verbs
          .find((verb) => verb.name === name)
          ?.params.map((port) => (
            <div key={port.name} className="pair nested">
              <span>{port.name}</span>
              <ValueField
                type={port.type}
                label={`${label} ${port.name}`}
                value={own(params, port.name)}
                list={listFor(meaningOf(name, port.name))}
                commit={(value) => setParam(port.name, value)}
              />
            </div>
          ))}
    </>
  );
}
