// Colours for the files of a project that are not scripts: enough for JSON, and harmless on the others.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const language = StreamLanguage.define<null>({
  token(stream) {
    if (stream.match(/^"(?:[^"\\]|\\.)*"/)) return stream.match(/^\s*:/, false) ? "variableName" : "string";
    if (stream.match(/^(?:-?\d[\d.eE+-]*|true|false|null)\b/)) return "number";
    if (!stream.match(/^\w+/)) stream.next();
    return null;
  },
});

const style = HighlightStyle.define([
  { tag: tags.variableName, class: "token-variable" },
  { tag: tags.string, class: "token-string" },
  { tag: tags.number, class: "token-number" },
]);

export const dataLanguage = [language, syntaxHighlighting(style)];
