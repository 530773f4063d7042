// The kinds of media file, and the choice among several formats of one sound or video.

const types: Record<string, string> = {
  svg: "image/svg+xml",
  png: "image/png",
  webp: "image/webp",
  avif: "image/avif",
  jpg: "image/jpeg",
  jpeg: "image/jpeg",
  gif: "image/gif",
  ogg: 'audio/ogg; codecs="vorbis"',
  opus: 'audio/ogg; codecs="opus"',
  m4a: 'audio/mp4; codecs="mp4a.40.2"',
  mp3: "audio/mpeg",
  flac: "audio/flac",
  wav: "audio/wav",
  mp4: 'video/mp4; codecs="avc1.42E01E"',
  webm: 'video/webm; codecs="vp9"',
  css: "text/css",
  js: "text/javascript",
};

const extension = /\.([^./]*)$/;

function codedTypeOf(path: string): string {
  return types[path.match(extension)?.[1]?.toLowerCase() ?? ""] ?? "";
}

export function typeOf(path: string): string {
  return codedTypeOf(path).replace(/;.*/, "");
}

/** Returns a function that gives, for any of these paths, the format of that sound or video which this browser plays. */
export function formatChooser(paths: string[]): (path: string) => string {
  const nameOf = (path: string) => `${typeOf(path).split("/")[0]} ${path.replace(extension, "")}`;
  const formats = new Map<string, string[]>();
  for (const path of paths.filter((path) => /^(audio|video)/.test(typeOf(path)))) {
    formats.set(nameOf(path), [...(formats.get(nameOf(path)) ?? []), path]);
  }
  const order = Object.values(types); // the smaller formats come first
  const rank = (path: string) => order.indexOf(codedTypeOf(path));
  const probe = document.createElement("video");
  const plays = (path: string) => probe.canPlayType(codedTypeOf(path)) !== "";
  return (path) => {
    const all = formats.get(nameOf(path)) ?? [];
    return all.length > 1 ? (all.toSorted((a, b) => rank(a) - rank(b)).find(plays) ?? path) : path;
  };
}
