import { useState } from "react";
import { isPicture, isVideo } from "../project";
import { assetUrl } from "../protocol";

/** A picture to look at, or a sound or a video to play. */
export function Preview({ path, measured }: { path: string; measured?(size: string): void }) {
  const Player = isVideo(path) ? "video" : "audio";
  if (!isPicture(path)) return <Player className="preview" controls src={assetUrl(path)} aria-label={path} />;
  return (
    <img
      className="preview"
      src={assetUrl(path)}
      alt={path}
      onLoad={({ currentTarget: image }) => measured?.(`${image.naturalWidth} × ${image.naturalHeight}`)}
    />
  );
}

export function MediaView({ path }: { path: string }) {
  const [size, setSize] = useState("");
  return (
    <div className="empty">
      <Preview path={path} measured={setSize} />
      <p>{size ? `${path}, ${size}` : path}</p>
    </div>
  );
}
