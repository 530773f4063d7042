/** What `weft export` writes into the page. */
export interface Manifest {
  id: string;
  title: string;
  /** Changes whenever a file does. */
  edition: string;
  /** The one file of the project to run, and the script to start at; both may be empty. */
  file: string;
  start: string;
  /** The language to begin in, whatever the player chose; usually empty. */
  language: string;
  /** The languages on offer. A script or medium that only one needs says so in `files`. */
  languages: string[];
  /** Files that the engine reads, and those that only the page does, by their paths in the project. */
  scripts: string[];
  media: string[];
  /** Verbs and graphs that the engine must have been built with. */
  needs: string[];
  /** Every file that the page may ask for, by its path in the site. */
  files: Record<string, SiteFile>;
  /** Set by `weft play --web`: the player is the writer, and `problems` is what is wrong with the project. */
  draft: boolean;
  problems: string;
}

export interface SiteFile {
  /** The checksum of a file that stands by itself. */
  sum?: string;
  /** For one that is a part of another: that file, and the part's bytes in it. */
  pack?: string;
  at?: number;
  size?: number;
  /** The only language that needs it. */
  language?: string;
}

export const gameDir = "game/";
