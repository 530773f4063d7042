import "@xyflow/react/dist/base.css";
import "./styles/theme.css";
import "./styles/shell.css";
import "./styles/graph.css";
import "./styles/graph-panels.css";
import "./styles/editors.css";
import { useEffect } from "react";
import { createRoot } from "react-dom/client";
import { mapTab, saveAll, show, useDocuments } from "./documents";
import { PlayBar } from "./play/PlayBar";
import { PlayPanel } from "./play/PlayPanel";
import { useProject } from "./project";
import { ContentBrowser } from "./shell/ContentBrowser";
import { Icon, Tool } from "./shell/controls";
import { attempt, Notices } from "./shell/notices";
import { Output } from "./shell/Output";
import { Workspace } from "./shell/Workspace";
import { connect } from "./socket";

function switchTheme() {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
  localStorage.setItem("weft-studio-theme", style.colorScheme);
}

function Studio() {
  const title = useProject((s) => s.title);
  const dirty = useDocuments((s) => Object.values(s.docs).some((doc) => doc.dirty));
  useEffect(() => {
    document.title = `${dirty ? "• " : ""}${title ? `${title} – ` : ""}Weft Studio`;
  }, [title, dirty]);
  return (
    <>
      <header className="top">
        <div className="side">
          <h1>
            <Icon name="logo" />
            <span>{title || "Weft Studio"}</span>
          </h1>
          <Tool icon="save" label="Save" hint="Ctrl+S" wide disabled={!dirty} onClick={() => attempt(saveAll())} />
          <Tool icon="map" label="Story map" wide onClick={() => show({ file: mapTab })} />
        </div>
        <PlayBar />
        <div className="side end">
          <Tool icon="theme" label="Switch between light and dark" onClick={switchTheme} />
        </div>
      </header>
      <aside className="sidebar">
        <ContentBrowser />
        <div id="side-panel" />
      </aside>
      <main>
        <Workspace />
        <Output />
      </main>
      <PlayPanel />
      <Notices />
    </>
  );
}

addEventListener("keydown", (e) => {
  if (!(e.ctrlKey || e.metaKey) || e.key.toLowerCase() !== "s") return;
  e.preventDefault();
  attempt(saveAll());
});

document.documentElement.style.colorScheme = localStorage.getItem("weft-studio-theme") ?? "";
createRoot(document.getElementById("studio") as HTMLElement).render(<Studio />);
connect();
