// The page inside the player's frame. The studio calls `mount` when it has loaded.
import { type Connection, type MountedPlayer, mountPlayer } from "../../../player/src";
import { assetUrl } from "../protocol";

export interface PlayerWindow extends Window {
  mount(send: Connection["send"], files: string[]): MountedPlayer;
}

const styleSheet = "player.css";

(window as unknown as PlayerWindow).mount = (send, files) => {
  if (files.includes(styleSheet)) {
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href: assetUrl(styleSheet) }),
    );
  }
  return mountPlayer(document.getElementById("player") as HTMLElement, { send, assetUrl }, { titleScreen: false });
};
