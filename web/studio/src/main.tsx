import "@xyflow/react/dist/base.css";
import "./styles/theme.css";
import "./styles/shell.css";
import "./styles/graph.css";
import "./styles/graph-panels.css";
import "./styles/editors.css";
import "./styles/scene.css";
import "./styles/files.css";
import "./styles/cards.css";
import { useEffect } from "react";
import { createRoot } from "react-dom/client";
import { mapTab, show, useDocuments } from "./documents";
import { exportGame } from "./files/actions";
import { ContentBrowser } from "./files/ContentBrowser";
import { pressSaveKey, saveAll } from "./files/saving";
import { PlayBar } from "./play/PlayBar";
import { PlayPanel } from "./play/PlayPanel";
import { useProject } from "./project";
import { showSettings } from "./settings/beginning";
import { Icon, Tool } from "./shell/controls";
import { NameLists } from "./shell/Names";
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
          <Tool icon="settings" label="Settings" wide onClick={() => attempt(showSettings())} />
          <Tool
            icon="export"
            label="Export"
            wide
            hint="a zip file for itch.io or any web host"
            onClick={() => attempt(exportGame())}
          />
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
      <NameLists />
    </>
  );
}

addEventListener("keydown", pressSaveKey);

document.documentElement.style.colorScheme = localStorage.getItem("weft-studio-theme") ?? "";
createRoot(document.getElementById("studio") as HTMLElement).render(<Studio />);
connect();
