import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { useProject } from "../project";
import type { Vocabulary, Word } from "../protocol";

const plain = (names: string[], type: string, detail?: string): Completion[] =>
  names.map((label) => ({ label, type, detail }));

const declared = (words: Word[], type: string): Completion[] =>
  words.map(({ name, doc, params }) => ({
    label: name,
    type,
    detail: params.map((p) => p.name).join(" "),
    info: doc || undefined,
    boost: name.includes(".") ? -1 : 0, // a graph's verbs are seldom wanted in dialogue
  }));

function targets({ scripts }: Vocabulary, path: string): Completion[] {
  const others = scripts.filter((s) => s.file !== path);
  return [
    ...plain(scripts.find((s) => s.file === path)?.labels ?? [], "label", "label").map((c) => ({ ...c, boost: 1 })),
    ...plain(
      others.flatMap((s) => [s.name, ...s.labels.map((label) => `${s.name}#${label}`)]),
      "label",
      "script",
    ),
    ...plain(["END", "NEXT"], "keyword"),
  ];
}

const variables = ({ scripts, globals }: Vocabulary, path: string): Completion[] => [
  ...plain(scripts.find((s) => s.file === path)?.locals ?? [], "variable", "local"),
  ...plain(globals, "variable", "global"),
];

/** What may follow some text of a line. */
function optionsAfter(before: string, path: string, asked: boolean): Completion[] {
  const { words } = useProject.getState();
  const expression = () => [...variables(words, path), ...declared(words.functions, "function")];
  if (/^\s*(\/\/|#)/.test(before)) return [];
  if (/(->|\[\s*(call|jump)\s)\s*$/i.test(before)) return targets(words, path);
  if (/\[\s*(exit:\s*)?$/.test(before)) {
    return [...declared(words.commands, "function"), ...plain(words.keywords, "keyword"), ...variables(words, path)];
  }
  const name = before.match(/\[\s*(?:exit:\s*)?([^\s\]]+)\s[^\]]*$/)?.[1]?.toLowerCase();
  const command = words.commands.find((c) => c.name.toLowerCase() === name);
  if (command && !/(=|\{[^}]*)$/.test(before))
    return plain(
      command.params.map((p) => `${p.name}=`),
      "property",
    );
  if (/(\[[^\]]*|\{[^}]*|->.*\sif\s.*)$/.test(before)) return expression();
  return asked && before.trim() === ""
    ? plain(
        words.speakers.map((id) => `${id}: `),
        "class",
      )
    : [];
}

export const completion =
  (path: string) =>
  (context: CompletionContext): CompletionResult | null => {
    const head = context.state.sliceDoc(context.state.doc.lineAt(context.pos).from, context.pos).slice(-2000);
    const typed = head.match(/[\p{L}\p{N}_./#]*$/u)?.[0] ?? "";
    const from = context.pos - typed.length;
    const before = context.state.sliceDoc(context.state.doc.lineAt(from).from, from);
    if (from === context.pos && !context.explicit && !/(\[|\{|-> )$/.test(before)) return null;
    // The engine has seen the half-typed word too, and may list it as a variable.
    const options = optionsAfter(before, path, context.explicit).filter(
      (o) => o.type !== "variable" || o.label !== typed,
    );
    return { from, options };
  };
