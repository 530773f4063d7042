// The fields that values are typed in and chosen from.
import { type ComponentProps, useCallback, useEffect, useRef, useState } from "react";
import { type Json, parse, textOf } from "../json";
import type { DataType } from "../protocol";
import { toast } from "./notices";

/** An input cannot hold a line break, so one is shown and typed as this sign. */
const lineBreak = "⏎";

type FieldProps = { text: string; label: string; commit(text: string): void } & Omit<ComponentProps<"input">, "value">;

/** A text field that hands over its text on Enter or on leaving, and drops it on Escape. */
export function Field({ text, label, commit, onBlur, ...rest }: FieldProps) {
  const [typed, setTyped] = useState<string>();
  const pending = useRef<() => void>(undefined);
  pending.current = typed === undefined ? undefined : () => commit(typed.replaceAll(lineBreak, "\n"));
  const handOver = useCallback(() => {
    const run = pending.current;
    pending.current = undefined;
    run?.();
  }, []);
  // A field can go without losing the focus first, as when its node is zoomed out of sight.
  useEffect(() => handOver, [handOver]);
  return (
    <input
      aria-label={label}
      value={typed ?? text.replaceAll("\n", lineBreak)}
      spellCheck={false}
      onChange={(e) => setTyped(e.target.value)}
      onBlur={(e) => {
        handOver();
        setTyped(undefined);
        onBlur?.(e);
      }}
      onKeyDown={(e) => {
        if (e.key === "Escape") pending.current = undefined;
        if (e.key === "Escape" || (e.key === "Enter" && !e.nativeEvent.isComposing)) e.currentTarget.blur();
      }}
      {...rest}
    />
  );
}

/** Hands over what is half typed in a field, before a save or before the page goes. */
export function commitField(): void {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
}

export const isTyping = (target: EventTarget | null) =>
  target instanceof Element && target.closest("input:not([type=checkbox],[type=range]), .cm-editor, dialog") !== null;

/** Whether a key is for the editor on show, and not for a field, a menu or a row of the sidebar. */
export function isForEditor({ target, key }: KeyboardEvent): boolean {
  const elsewhere = `select, .sidebar li, .popup${key === "Delete" || key === "Backspace" ? ", nav" : ""}`;
  return !isTyping(target) && !(target instanceof Element && target.closest(elsewhere));
}

/** After a selection is made with the keys, Delete must go to that and not to the file's row. */
export function leaveFileRow(): void {
  if (document.activeElement?.closest("nav")) (document.activeElement as HTMLElement).blur();
}

/** Reads a number, true, false or text in quotes, and anything else as the text itself. Estella takes no other literal. */
function scalarOf(text: string): Json {
  const value = parse(text);
  return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value) ? (value as Json) : text;
}

interface ValueProps {
  type: DataType;
  value: Json | undefined;
  label: string;
  /** What counts while the field is empty, if that is not the type's zero. */
  fallback?: Json;
  /** The id of a list of names to complete. */
  list?: string;
  /** Gets undefined for a field that was emptied. */
  commit(value: Json | undefined): void;
}

/** A field for a value of a type. */
export function ValueField({ type, value, label, fallback, list, commit }: ValueProps) {
  if (type === "bool") {
    const checked = Boolean(value ?? fallback);
    return (
      <input
        type="checkbox"
        className="nodrag"
        aria-label={label}
        checked={checked}
        onChange={() => commit(!checked)}
      />
    );
  }
  const numeric = type === "number" || type === "entity";
  const bare = typeof value === "string" && (type !== "any" || scalarOf(value) === value);
  const read = (text: string) => {
    if (text === "") commit(undefined);
    else if (type === "string") commit(text);
    else if (!numeric) commit(scalarOf(text));
    else if (Number.isFinite(Number(text))) commit(Number(text));
    else toast(`“${text}” is not a number. Write one such as 2.5 or -10.`);
  };
  return (
    <Field
      className={`nodrag value-${numeric ? "number" : "text"}`}
      label={label}
      text={bare ? value : value === undefined || value === null ? "" : JSON.stringify(value)}
      placeholder={textOf(fallback) || (numeric ? "0" : "")}
      list={list}
      commit={read}
    />
  );
}

/** A list to choose from. A value that is not on it stays, until another is chosen. */
export function Choice({
  label,
  value,
  choices,
  commit,
  none,
  name = (choice) => choice,
}: {
  label: string;
  value: string;
  choices: string[];
  commit(value: string): void;
  none?: string;
  name?(choice: string): string;
}) {
  return (
    <select className="nodrag" aria-label={label} value={value} onChange={(e) => commit(e.target.value)}>
      {none !== undefined && <option value="">{none}</option>}
      {(choices.includes(value) || (value === "" && none !== undefined) ? choices : [value, ...choices]).map(
        (choice) => (
          <option key={choice} value={choice}>
            {name(choice)}
          </option>
        ),
      )}
    </select>
  );
}
