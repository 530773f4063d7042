import type { Media } from "./media";
import type { Cue, Sound, Source } from "./protocol";
import type { Settings } from "./settings";

type Bus = "music" | "sound" | "voice";
type Track = "music" | "ambient";

interface Playing {
  stop(fade?: number): void;
  setVolume(volume: number): void;
}

/** Seconds of decoded sound to keep. A minute takes about 23 MB. */
const cachedSeconds = 300;
/** Sound effects that may play at once. */
const mostEffects = 24;
/** How long a clip that cannot be played is taken to last, so that a line that ends with it can be read. */
const missingClipSeconds = 3;

/** Music, sound and voice. It uses Web Audio, which loops without a gap and obeys volume on phones. */
export class Mixer {
  private graph?: { context: AudioContext; buses: Record<Bus, GainNode> };
  private readonly buffers = new Map<string, AudioBuffer>();
  private readonly tracks = new Map<Track, { file: string; playing: Playing }>();
  private readonly sources = new Map<number, Playing>(); // entities' clips, by their ids
  private audio?: Playing; // StoryFlow's channel
  private voice?: Playing;
  private effects = 0;
  private closed = false;

  constructor(
    private readonly media: Media,
    private readonly settings: Settings,
    private readonly clipEnded: () => void,
    private readonly sourceEnded: (id: number) => void,
  ) {}

  /** Browsers let sound begin only once the player has pressed something, and a hidden page should be quiet. */
  wake(): void {
    const context = this.graph?.context;
    if (context && context.state !== "closed") void (document.hidden ? context.suspend() : context.resume());
  }

  applySettings(): void {
    for (const [bus, node] of Object.entries(this.graph?.buses ?? {})) node.gain.value = this.settings[bus as Bus];
  }

  setTrack(track: Track, sound: Sound | undefined, fade: number): void {
    const current = this.tracks.get(track);
    if (sound && sound.file === current?.file) {
      current.playing.setVolume(sound.volume);
      return;
    }
    current?.playing.stop(fade);
    this.tracks.delete(track);
    if (!sound?.file) return;
    this.tracks.set(track, {
      file: sound.file,
      playing: this.play(track === "music" ? "music" : "sound", sound, fade),
    });
  }

  /** Plays these clips of entities, and no others. */
  setSources(sources: Source[]): void {
    for (const [id, playing] of this.sources) {
      if (sources.some((source) => source.id === id)) continue;
      playing.stop();
      this.sources.delete(id);
    }
    for (const source of sources) {
      const bus = source.bus === "music" || source.bus === "voice" ? source.bus : "sound";
      const playing = this.sources.get(source.id) ?? this.play(bus, source, 0, () => this.sourceEnded(source.id));
      playing.setVolume(source.volume);
      this.sources.set(source.id, playing);
    }
  }

  /** Replaces what StoryFlow's channel plays. */
  setAudio(sound: Sound | undefined): void {
    this.audio?.stop();
    const ended = () => this.voice || this.clipEnded();
    this.audio = sound && this.play(sound.loop ? "music" : "voice", sound, 0, ended, missingClipSeconds);
  }

  cue(cue: Extract<Cue, { volume: unknown }>): void {
    const sound = { ...cue, volume: cue.volume ?? 1, loop: false };
    if (cue.kind === "voice") {
      this.hush();
      this.voice = this.play("voice", sound, 0, () => {
        this.voice = undefined;
        this.clipEnded();
      });
    } else if (cue.file && this.effects < mostEffects) {
      this.effects++;
      this.play("sound", sound, 0, () => this.effects--);
    }
  }

  hush(): void {
    this.voice?.stop();
    this.voice = undefined;
  }

  close(): void {
    this.closed = true;
    void this.graph?.context.close();
  }

  /** Opening the audio device can take a moment, so it waits for the first clip to arrive and holds up no line. */
  private open(): NonNullable<Mixer["graph"]> {
    if (!this.graph) {
      const context = new AudioContext();
      const bus = () => {
        const node = context.createGain();
        node.connect(context.destination);
        return node;
      };
      this.graph = { context, buses: { music: bus(), sound: bus(), voice: bus() } };
      this.applySettings();
    }
    return this.graph;
  }

  private async decode(file: string, wanted: () => boolean): Promise<AudioBuffer> {
    if (!file) throw new Error("the project has no such sound");
    let buffer = this.buffers.get(file);
    if (!buffer) {
      const bytes = await (await fetch(await this.media.url(file, wanted))).arrayBuffer();
      if (this.closed) throw new Error("the player is closed");
      buffer = await this.open().context.decodeAudioData(bytes);
    }
    this.buffers.delete(file);
    this.buffers.set(file, buffer);
    let seconds = 0;
    for (const [name, kept] of [...this.buffers].reverse()) {
      seconds += kept.duration;
      if (seconds > cachedSeconds) this.buffers.delete(name);
    }
    return buffer;
  }

  /** `ended` is called when the clip has played or has failed to, and not if it is stopped. */
  private play(bus: Bus, sound: Sound, fade: number, ended?: () => void, secondsIfMissing = 0): Playing {
    let nodes: { source: AudioBufferSourceNode; gain: GainNode } | undefined;
    let [stopped, volume] = [false, sound.volume];
    const now = () => this.graph?.context.currentTime ?? 0;
    const glide = (to: number, seconds: number) =>
      nodes?.gain.gain.setTargetAtTime(Math.min(Math.max(to, 0), 4), now(), Math.max(seconds, 0.01) / 4);
    const finish = () => {
      nodes?.gain.disconnect();
      if (!stopped && !this.closed) ended?.();
    };
    // Music comes in late when the network is back. The moment for a sound or a voice would be over.
    this.decode(sound.file, () => (bus === "music" || sound.loop) && !stopped).then(
      (buffer) => {
        if (stopped || this.closed) return;
        const { context, buses } = this.open();
        const source = new AudioBufferSourceNode(context, { buffer, loop: sound.loop });
        nodes = { source, gain: new GainNode(context, { gain: 0 }) };
        source.connect(nodes.gain).connect(buses[bus]);
        source.addEventListener("ended", finish);
        glide(volume, fade);
        source.start();
      },
      (error) => {
        console.warn(`Cannot play ${sound.name}: ${error}`);
        setTimeout(finish, secondsIfMissing * 1000);
      },
    );
    return {
      stop(seconds = 0.05) {
        stopped = true;
        glide(0, seconds);
        nodes?.source.stop(now() + Math.max(0, seconds));
      },
      setVolume(to) {
        if (to !== volume) glide(to, 0.3);
        volume = to;
      },
    };
  }
}
