import { useMemo, useState } from "react";
import { createFile, show, useDocuments } from "../documents";
import { freeName } from "../json";
import { push } from "../lists";
import { baseName, isDialogueText, stem, useProject } from "../project";
import { below, Icon, type IconName, Menu, type MenuRequest, Search, Tool } from "./controls";
import { ask, attempt } from "./notices";

const maxShown = 1000;

const pretty = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

const templates = [
  {
    title: "New Script Graph",
    name: "graph",
    extension: ".esgraph",
    text: (name: string) => pretty({ version: "1.0", name, nodes: [], edges: [] }),
  },
  {
    title: "New Dialogue Script",
    name: "script",
    extension: ".txt",
    text: () =>
      "// Each line is shown in turn. * begins an option, # a label, and -> goes to one.\n\nOnce upon a time.\n",
  },
  {
    title: "New Scene",
    name: "main",
    extension: ".esscene",
    text: (name: string) => pretty({ version: 4, name, entities: [] }),
  },
];

async function makeFile({ title, name, extension, text }: (typeof templates)[number]) {
  const { files } = useProject.getState();
  const alike = files.filter((file) => file.endsWith(extension));
  const folder = extension === ".txt" ? "" : (alike[0]?.replace(/[^/]*$/, "") ?? "");
  const reply = await ask({
    title,
    detail: `A name, or a path from the project's folder. ${extension} is added.`,
    answers: ["Create"],
    text: freeName(folder + name, new Set(alike.map((file) => file.slice(0, -extension.length)))),
  });
  if (!reply) return;
  const typed = reply.text.trim().replaceAll("\\", "/");
  const path = typed.toLowerCase().endsWith(extension) ? typed : typed + extension;
  await createFile(path, text(stem(path)));
}

export const newFileItems = (): MenuRequest["items"] => templates.map((t) => [t.title, () => attempt(makeFile(t))]);

export function iconOf(path: string): IconName {
  if (/\.esgraph$/i.test(path)) return "graph";
  if (/\.es(scene|prefab)$/i.test(path)) return "scene";
  return isDialogueText(path) ? "text" : "file";
}

function Tree({ files, prefix }: { files: string[]; prefix: string }) {
  const current = useDocuments((s) => s.current);
  const problems = useProject((s) => s.problems);
  const folders = new Map<string, string[]>();
  const here: string[] = [];
  for (const file of files) {
    const slash = file.indexOf("/", prefix.length);
    const folder = file.slice(0, slash + 1);
    if (slash < 0) here.push(file);
    else push(folders, folder, file);
  }
  const failing = new Set(problems.filter((p) => p.severity === "error").map((p) => p.file));
  return (
    <>
      {[...folders].map(([folder, inside]) => (
        <details key={folder} open>
          <summary className="row">
            <Icon name="folder" />
            <span>{folder.slice(prefix.length, -1)}</span>
          </summary>
          <Tree files={inside} prefix={folder} />
        </details>
      ))}
      {here.map((file) => (
        <button
          key={file}
          type="button"
          className="row"
          title={file}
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

export function ContentBrowser() {
  const files = useProject((s) => s.files);
  const [search, setSearch] = useState("");
  const [menu, setMenu] = useState<MenuRequest>();
  const found = useMemo(
    () => files.filter((file) => file.toLowerCase().includes(search.toLowerCase())),
    [files, search],
  );
  return (
    <section className="panel content" aria-label="Content browser">
      <header>
        <h2>Content</h2>
        <Tool
          icon="plus"
          label="New"
          wide
          onClick={(e) => setMenu({ ...below(e.currentTarget), items: newFileItems() })}
        />
      </header>
      <Search label="Search files" text={search} change={setSearch} />
      <nav className="scroll">
        <Tree files={found.slice(0, maxShown)} prefix="" />
        {found.length > maxShown && <p className="quiet">Search to find the other {found.length - maxShown}.</p>}
      </nav>
      {menu && <Menu {...menu} close={() => setMenu(undefined)} />}
    </section>
  );
}
