import { Component, type ReactNode } from "react";
import { type Doc, mapTab, show, useDocuments } from "../documents";
import { newFileItems } from "../files/actions";
import { Conflict } from "../files/Conflict";
import { iconOf } from "../files/ContentBrowser";
import { MediaView } from "../files/Media";
import { close, downloadUnsaved } from "../files/saving";
import { GraphEditor } from "../graph/GraphEditor";
import { StoryMapView } from "../map/StoryMap";
import { MachineEditor } from "../mind/MachineEditor";
import { TreeEditor } from "../mind/TreeEditor";
import { extensionOf, isMedia, shortName, useProject } from "../project";
import { SceneEditor } from "../scene/SceneEditor";
import { SettingsEditor } from "../settings/SettingsEditor";
import { TextEditor } from "../text/TextEditor";
import { Icon, Tool } from "./controls";
import { attempt } from "./notices";

const bringIntoView = (tab: HTMLElement | null) => void tab?.scrollIntoView({ block: "nearest", inline: "nearest" });

function Tab({ path }: { path: string }) {
  const selected = useDocuments((s) => s.current === path);
  const dirty = useDocuments((s) => s.docs[path]?.dirty);
  const conflict = useDocuments((s) => s.docs[path]?.conflict);
  useProject((s) => s.files); // another file may come to have its name
  const name = path === mapTab ? "Story map" : shortName(path) + extensionOf(path);
  return (
    <div className={`tab ${selected ? "selected" : ""}`} ref={selected ? bringIntoView : undefined}>
      <button
        type="button"
        role="tab"
        aria-selected={selected}
        title={path === mapTab ? name : path}
        onClick={() => show({ file: path })}
        onAuxClick={(e) => e.button === 1 && attempt(close(path))}
      >
        <Icon name={conflict ? "warning" : path === mapTab ? "map" : iconOf(path)} />
        {name}
        {dirty && <span className="unsaved" role="img" aria-label="unsaved" />}
      </button>
      <Tool icon="close" label={`Close ${name}`} onClick={() => attempt(close(path))} />
    </div>
  );
}

function Offline() {
  const anyUnsaved = useDocuments((s) => Object.values(s.docs).some((doc) => doc.dirty));
  return (
    <div className="banner severe" role="alert">
      <Icon name="error" />
      <span>
        The connection to the studio is lost, and nothing can be saved until it is back. Your edits stay in this tab.
      </span>
      {anyUnsaved && (
        <button type="button" className="outlined" onClick={downloadUnsaved}>
          Download unsaved files
        </button>
      )}
    </div>
  );
}

function Welcome() {
  const isEmpty = useProject((s) => s.loaded && s.files.length === 0);
  return (
    <div className="empty">
      <Icon name="logo" />
      <h2>{isEmpty ? "Welcome to Weft Studio" : "Weft Studio"}</h2>
      <p>
        {isEmpty
          ? "This folder is empty. Begin with a dialogue script to tell a story, or with a scene and a graph to make things move."
          : "Open a file on the left, or start a new one."}
      </p>
      <div className="choices">
        {newFileItems().map(([title, run]) => (
          <button key={title} type="button" className="outlined" onClick={run}>
            {title}
          </button>
        ))}
      </div>
    </div>
  );
}

/** Keeps a fault in one editor from taking the other documents, and the Save button, with it. */
class Shield extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};
  static getDerivedStateFromError = (error: Error) => ({ error });
  override render() {
    if (!this.state.error) return this.props.children;
    return (
      <div className="empty" role="alert">
        <h2>This editor has failed</h2>
        <p>Your edits can still be saved. {this.state.error.message}</p>
      </div>
    );
  }
}

function Editor({ doc }: { doc: Doc }) {
  if (typeof doc.value === "string") return <TextEditor path={doc.path} text={doc.value} />;
  if (doc.kind === "graph") return <GraphEditor path={doc.path} graph={doc.value} />;
  if (doc.kind === "machine") return <MachineEditor path={doc.path} machine={doc.value} />;
  if (doc.kind === "tree") return <TreeEditor path={doc.path} tree={doc.value} />;
  if (doc.kind === "settings") return <SettingsEditor path={doc.path} settings={doc.value} />;
  return <SceneEditor path={doc.path} scene={doc.value} />;
}

/** What a tab shows that has no document. */
function View({ tab = "" }: { tab?: string }) {
  if (tab === mapTab) return <StoryMapView />;
  return isMedia(tab) ? <MediaView path={tab} /> : <Welcome />;
}

export function Workspace() {
  const tabs = useDocuments((s) => s.tabs);
  const current = useDocuments((s) => s.current);
  const doc = useDocuments((s) => s.docs[s.current ?? ""]);
  const offline = useProject((s) => s.connected === false);
  return (
    <div className="workspace">
      <div className="tabs" role="tablist">
        {tabs.map((path) => (
          <Tab key={path} path={path} />
        ))}
      </div>
      {offline && <Offline />}
      {doc?.conflict && <Conflict doc={doc} />}
      <Shield key={current}>{doc ? <Editor doc={doc} /> : <View tab={current} />}</Shield>
    </div>
  );
}
