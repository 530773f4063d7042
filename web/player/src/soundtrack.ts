import type { Mixer } from "./audio";
import { type Cue, lastCue, type View } from "./protocol";

/** Seconds over which a track fades if the script does not say. */
const usualFade = 0.6;

/** Has the mixer play what a reply asks for. On the title screen, which is before `started`, only the theme plays. */
export function followCues(mixer: Mixer, view: View, cues: Cue[], started: boolean): void {
  const { music, ambient, audio } = view.stage;
  if (cues.some((cue) => cue.kind === "cut")) {
    mixer.hush();
    mixer.setAudio(started && audio?.loop ? audio : undefined);
  }
  const fade = (kind: "music" | "ambient") => lastCue(cues, [kind])?.seconds ?? usualFade;
  mixer.setTrack("music", started ? music : { name: "title", file: view.theme, volume: 1, loop: true }, fade("music"));
  mixer.setTrack("ambient", started ? ambient : undefined, fade("ambient"));
  mixer.setSources(started ? view.sources : []);
  for (const cue of cues) {
    if (cue.kind === "hush") mixer.hush();
    else if (cue.kind === "audio") mixer.setAudio(audio);
    else if (cue.kind === "voice" || (cue.kind === "sfx" && view.skip === "off")) mixer.cue(cue);
  }
}
