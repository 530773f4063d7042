import { useEffect } from "react";
import { useDocuments } from "../documents";
import { travel } from "../files/joint";
import { Tool } from "./controls";
import { isTyping } from "./fields";

/** Undo and redo for a document that is not text, as buttons and as keys. */
export function History({ path }: { path: string }) {
  const canUndo = useDocuments((s) => Boolean(s.docs[path]?.past.length));
  const canRedo = useDocuments((s) => Boolean(s.docs[path]?.future.length));
  useEffect(() => {
    const press = (e: KeyboardEvent) => {
      const key = e.key.toLowerCase();
      if (!(e.ctrlKey || e.metaKey) || (key !== "z" && key !== "y") || isTyping(e.target)) return;
      e.preventDefault();
      travel(path, key === "y" || e.shiftKey ? "future" : "past");
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [path]);
  return (
    <>
      <Tool icon="undo" label="Undo" hint="Ctrl+Z" disabled={!canUndo} onClick={() => travel(path, "past")} />
      <Tool icon="redo" label="Redo" hint="Ctrl+Shift+Z" disabled={!canRedo} onClick={() => travel(path, "future")} />
    </>
  );
}
