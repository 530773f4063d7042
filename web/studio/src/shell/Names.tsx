// The names that fields complete and offer: keys, property paths, files and so on.
import type { Meaning } from "../analysis";
import { own } from "../json";
import { useProject } from "../project";

const maxOffered = 2000;

/** What the text in a verb's parameter, or in a component's field, names. */
export const meaningOf = (owner: string, name: string): Meaning | undefined =>
  own(useProject.getState().meanings, `${owner} ${name}`);

/** For the `list` of an input. */
export const listFor = (meaning: Meaning | undefined) => meaning && `names-${meaning}`;

/** One list for each meaning, which all fields share. */
export function NameLists() {
  const names = useProject((s) => s.names);
  return Object.entries(names).map(([meaning, all]) => (
    <datalist key={meaning} id={listFor(meaning as Meaning)}>
      {all.slice(0, maxOffered).map((name) => (
        <option key={name} value={name} />
      ))}
    </datalist>
  ));
}
