import { EditorView, HighlightStyle, syntaxHighlighting, tags } from "../vendor/codemirror.js";

const frame = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--code-size)", color: "var(--text)" },
  "&.cm-focused": { outline: "1px solid var(--focus)", outlineOffset: "-1px" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-gutters": { background: "var(--page)", color: "#8a9a9c", border: "none" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "#ffffff0d" },
  "&.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": { background: "#2d5568" },
  ".cm-selectionMatch": { background: "#f5c95c26" },
  ".cm-panels, .cm-tooltip": { background: "var(--raised)", color: "var(--text)" },
  ".cm-tooltip": { maxWidth: "min(34rem, 92vw)", border: "1px solid var(--line)", borderRadius: "6px" },
  ".cm-completionInfo": { whiteSpace: "pre-line" },
  ".cm-completionDetail, .meanings i": { color: "var(--muted)" },
  ".meanings": { display: "grid", gap: "6px", padding: "6px 10px" },
  ".meanings code": { color: "var(--accent)", fontFamily: "var(--mono)" },
  ".meanings p": { margin: "2px 0 0" },
}, { dark: true });

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--accent)" },
  { tag: [tags.string, tags.special(tags.string)], color: "var(--good)" },
  { tag: tags.comment, color: "#8a9a9c", fontStyle: "italic" },
  { tag: [tags.separator, tags.punctuation, tags.bracket], color: "var(--muted)" },
  { tag: [tags.labelName, tags.typeName, tags.keyword, tags.meta], color: "var(--focus)" },
]);

export const theme = [frame, syntaxHighlighting(colours)];
