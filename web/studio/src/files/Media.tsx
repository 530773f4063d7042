import { useState } from "react";
import { isPicture } from "../project";
import { assetUrl } from "../protocol";

/** A picture to look at, or a sound to play. */
export function Preview({ path, measured }: { path: string; measured?(size: string): void }) {
  // biome-ignore lint/a11y/useMediaCaption: these are the user's own sounds, which have no captions
  if (!isPicture(path)) return <audio className="preview" controls src={assetUrl(path)} aria-label={path} />;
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
