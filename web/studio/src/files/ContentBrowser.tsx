import { type DragEvent, type KeyboardEvent, type MouseEvent, useMemo, useState } from "react";
import { show, useDocuments } from "../documents";
import { push } from "../lists";
import { baseName, isDialogueText, isMedia, isPicture, settingsFile, useProject } from "../project";
import { below, Icon, type IconName, Menu, type MenuRequest, Search, Tool } from "../shell/controls";
import { attempt } from "../shell/notices";
import {
  addMedia,
  chooseMedia,
  deleteFile,
  duplicateFile,
  isFile,
  moveFile,
  newFileItems,
  renameFile,
} from "./actions";
import { swap, useJoints } from "./joint";

const maxShown = 1000;

/** What a row that is being dragged carries: the path of its file or folder. */
export const pathType = "application/x-weft-path";

export function iconOf(path: string): IconName {
  if (path === settingsFile) return "settings";
  if (isMedia(path)) return isPicture(path) ? "picture" : "sound";
  if (/\.esgraph$/i.test(path)) return "graph";
  if (/\.es(scene|prefab)$/i.test(path)) return /scene$/i.test(path) ? "scene" : "prefab";
  if (/\.es(fsm|bt)$/i.test(path)) return /fsm$/i.test(path) ? "machine" : "arrange";
  return isDialogueText(path) ? "text" : "file";
}

const creations = (folder?: string): MenuRequest["items"] => [
  ...newFileItems(folder),
  ["Add pictures or sounds…", () => chooseMedia(folder)],
];

function actionsOn(path: string): MenuRequest["items"] {
  const own: MenuRequest["items"] = isFile(path)
    ? [["Duplicate…", () => attempt(duplicateFile(path))]]
    : creations(path);
  return [...own, ["Rename or move…", () => attempt(renameFile(path))], ["Delete…", () => attempt(deleteFile(path))]];
}

function Tree({ files, prefix }: { files: string[]; prefix: string }) {
  const current = useDocuments((s) => s.current);
  const problems = useProject((s) => s.problems);
  const folders = new Map<string, string[]>();
  const here: string[] = [];
  for (const file of files) {
    const slash = file.indexOf("/", prefix.length);
    if (slash < 0) here.push(file);
    else push(folders, file.slice(0, slash), file);
  }
  const failing = new Set(problems.filter((p) => p.severity === "error").map((p) => p.file));
  return (
    <>
      {[...folders].map(([folder, inside]) => (
        <details key={folder} open data-folder={folder}>
          <summary className="row" title={folder} data-path={folder} draggable>
            <Icon name="folder" />
            <span>{baseName(folder)}</span>
          </summary>
          <Tree files={inside} prefix={`${folder}/`} />
        </details>
      ))}
      {here.map((file) => (
        <button
          key={file}
          type="button"
          className="row"
          title={file}
          data-path={file}
          draggable
          aria-current={file === current}
          onClick={() => show({ file })}
        >
          <Icon name={iconOf(file)} />
          <span>{baseName(file)}</span>
          {failing.has(file) && <Icon name="error" />}
        </button>
      ))}
    </>
  );
}

const dataAt = (target: EventTarget | null, key: "path" | "folder") =>
  target instanceof Element ? target.closest<HTMLElement>(`[data-${key}]`)?.dataset[key] : undefined;

// Files from outside may be dropped anywhere. Left to itself, the browser would leave the studio to show them.
for (const type of ["dragover", "drop"] as const) {
  const take = (e: globalThis.DragEvent) => {
    if (!e.dataTransfer?.types.includes("Files")) return;
    e.preventDefault();
    e.stopPropagation();
    if (type === "drop") attempt(addMedia([...e.dataTransfer.files], dataAt(e.target, "folder")));
  };
  addEventListener(type, take, true);
}

function dropRow(e: DragEvent) {
  const path = e.dataTransfer.getData(pathType);
  const folder = dataAt(e.target, "folder");
  if (!path || `${folder}/`.startsWith(`${path}/`)) return;
  attempt(moveFile(path, folder ? `${folder}/${baseName(path)}` : baseName(path)));
}

function pressOnRow(e: KeyboardEvent) {
  const path = dataAt(e.target, "path");
  const action = { Delete: deleteFile, Backspace: deleteFile, F2: renameFile }[e.key];
  if (!path || !action) return;
  e.preventDefault();
  e.stopPropagation();
  attempt(action(path));
}

function JointHistory() {
  const joints = useJoints((s) => s.joints);
  const last = joints.findLast((joint) => !joint.undone);
  const next = joints.slice(last ? joints.indexOf(last) + 1 : 0)[0];
  return (
    <>
      {last && <Tool icon="undo" label={`Undo “${last.title}”`} onClick={() => swap(last, true)} />}
      {next && <Tool icon="redo" label={`Redo “${next.title}”`} onClick={() => swap(next, false)} />}
    </>
  );
}

export function ContentBrowser() {
  const files = useProject((s) => s.files);
  const [search, setSearch] = useState("");
  const [menu, setMenu] = useState<MenuRequest>();
  // Thousands of recordings must not push the scripts off the list.
  const found = useMemo(() => {
    const all = files.filter((file) => file.toLowerCase().includes(search.toLowerCase()));
    return [...all.filter((file) => !isMedia(file)), ...all.filter(isMedia)];
  }, [files, search]);
  const openMenu = (e: MouseEvent) => {
    const path = dataAt(e.target, "path");
    e.preventDefault();
    setMenu({ x: e.clientX, y: e.clientY, items: path ? actionsOn(path) : creations() });
  };
  return (
    <section className="panel content" aria-label="Content browser">
      <header>
        <h2>Content</h2>
        <JointHistory />
        <Tool
          icon="plus"
          label="New"
          wide
          onClick={(e) => setMenu({ ...below(e.currentTarget), items: creations() })}
        />
      </header>
      <Search label="Search files" text={search} change={setSearch} />
      <nav
        className="scroll"
        onContextMenu={openMenu}
        onKeyDown={pressOnRow}
        onDragStart={(e) => e.dataTransfer.setData(pathType, dataAt(e.target, "path") ?? "")}
        onDragOver={(e) => e.preventDefault()}
        onDrop={dropRow}
      >
        <Tree files={found.slice(0, maxShown)} prefix="" />
        {found.length > maxShown && <p className="quiet">Search to find the other {found.length - maxShown}.</p>}
      </nav>
      {menu && <Menu {...menu} close={() => setMenu(undefined)} />}
    </section>
  );
}
