// Colours only. What a script means, and what is wrong with it, is for the engine to say.
import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import { useProject } from "../project";

interface State {
  /** The bracket that would close what is open, "\n" after an arrow's `if`, or "" in text. */
  until: string;
  /** Nothing but commands has been seen on this line. */
  opening: boolean;
  firstWord: boolean;
  afterArrow: boolean;
}

const word = /^[\p{L}_][\p{L}\p{N}_./]*/u;
const speaker = /^(?:[^\s:：[\]"]+|(?:[^\s:：[\]"\p{Ll}][^\s:：[\]"]* ?){1,3})(?:: |：)/u;

function codeToken(stream: StringStream, state: State): string | null {
  if (stream.eatSpace()) return null;
  if (stream.eat(state.until)) {
    state.until = "";
    return "bracket";
  }
  const first = state.firstWord;
  state.firstWord = false;
  if (stream.match(/^"(?:[^"\\]|\\.)*"/) || stream.match(/^“[^”]*”/)) return "string";
  if (stream.match(/^(?:\d+(?:\.\d+)?|true|false)\b/)) return "number";
  if (stream.match(/^@\/?\w+/) || stream.match(/^(?:and|or|not)\b/)) return "keyword";
  if (!stream.match(word)) {
    stream.next();
    return "bracket";
  }
  if (!first || stream.match(/^\s*[-+*/]?=/, false)) return "variableName";
  return useProject.getState().words.keywords.includes(stream.current().toLowerCase()) ? "keyword" : "macroName";
}

function lineStartToken(stream: StringStream, state: State): string | undefined {
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^#.*/)) return "heading";
  if (!stream.match(/^\*(?= )/)) return undefined;
  state.opening = false;
  return "keyword";
}

function scriptToken(stream: StringStream, state: State): string | null {
  if (stream.sol()) Object.assign(state, { until: "", opening: true, afterArrow: false });
  if (state.until) return codeToken(stream, state);
  if (stream.eatSpace()) return null;
  const marker = state.opening && stream.string.slice(0, stream.pos).trim() === "" && lineStartToken(stream, state);
  if (marker) return marker;
  if (state.afterArrow) {
    if (!stream.match(/^if\b/)) return stream.match(/^\S+/) ? "link" : null;
    Object.assign(state, { until: "\n", firstWord: false });
    return "keyword";
  }
  if (stream.match(/^(?:->|[–—]>)/)) {
    state.afterArrow = true;
    return "keyword";
  }
  if (stream.peek() !== "[" && state.opening) {
    state.opening = false;
    if (stream.match(speaker)) return "className";
  }
  if (stream.match(/^\\./)) return "escape";
  const next = stream.next();
  if (next !== "[" && next !== "{") return null;
  Object.assign(state, { until: next === "[" ? "]" : "}", firstWord: next === "[" });
  return "bracket";
}

export const scriptLanguage = StreamLanguage.define<State>({
  startState: () => ({ until: "", opening: true, firstWord: false, afterArrow: false }),
  token: scriptToken,
  languageData: { commentTokens: { line: "//" } },
});

/** Enough for JSON, and harmless on the other files of a project. */
export const dataLanguage = StreamLanguage.define<null>({
  token(stream) {
    if (stream.match(/^"(?:[^"\\]|\\.)*"/)) return stream.match(/^\s*:/, false) ? "variableName" : "string";
    if (stream.match(/^(?:-?\d[\d.eE+-]*|true|false|null)\b/)) return "number";
    if (!stream.match(/^\w+/)) stream.next();
    return null;
  },
});

const styled = [
  "comment",
  "heading",
  "keyword",
  "string",
  "number",
  "variableName",
  "macroName",
  "className",
  "link",
  "bracket",
  "escape",
] as const;

export const highlighting = syntaxHighlighting(
  HighlightStyle.define(styled.map((name) => ({ tag: tags[name], class: `token-${name}` }))),
);
