// The player: a view of a session, which holds the game and all its rules.

import type { Connection } from "./connection";
import { Player, type PlayerOptions } from "./player";
import "./styles/base.css";
import "./styles/stage.css";
import "./styles/dialogue.css";
import "./styles/pages.css";
import "./styles/screens.css";

export type { Connection, PlayerOptions };

export interface MountedPlayer {
  /** Asks the session for news at once. */
  refresh(): void;
  destroy(): void;
}

/** Fills an element, which needs a height of its own, with the player. */
export function mountPlayer(element: HTMLElement, connection: Connection, options: PlayerOptions = {}): MountedPlayer {
  return new Player(element, connection, options);
}
