// The game's sounds, made on the spot from tones and noise.
import { Kind, kindOf, unpack } from "./cells.js";

/** However fast the game runs, one kind of sound comes no more often than this, in seconds. */
const SHORTEST_GAP = 0.07;

export class Sound {
  isOn = false;
  /** A browser lets it start only after a click or a key. @type {AudioContext | undefined} */
  #audio;
  /** @type {AudioBuffer | undefined} */
  #hiss;
  /** When each kind was last heard. @type {Map<string, number>} */
  #heardAt = new Map();

  /**
   * Plays what has happened on the way to `frame`.
   * @param {import("./reel.js").Frame} frame
   * @param {import("./reel.js").Frame | undefined} before
   */
  play(frame, before) {
    if (!this.isOn) return;
    this.#audio ??= new AudioContext();
    this.#audio.resume().catch(() => {});
    if (this.#audio.state !== "running") return;
    const marks = new Set();
    unpack(frame.marks, (_, code) => marks.add(kindOf(code)));
    /** @param {import("./reel.js").Frame | undefined} it */
    const fallen = (it) => it?.figures?.filter((figure) => figure[3] === 0).length ?? 0;

    if (frame.banner) {
      const tune = frame.last ? [523, 659, 784, 1047, 784, 1047] : [523, 784];
      const notes = frame.banner.who === null ? [392, 330] : tune;
      for (const [beat, pitch] of notes.entries()) {
        this.#tone(`result ${beat}`, "triangle", [pitch, pitch], 0.3, 0.25, 0.13 * beat);
      }
      return;
    }
    if (marks.has(Kind.FRESH)) {
      this.#tone("piece", "sine", frame.turn % 2 ? [520, 390] : [390, 290], 0.06, 0.2);
    }
    if (marks.has(Kind.FLAME)) this.#noise("blast", 420, 0.45, 0.9);
    if (frame.bombs?.some((bomb) => bomb[2] <= 2)) this.#noise("fuse", 7000, 0.05, 0.04);
    if (fallen(frame) > fallen(before)) this.#tone("death", "sawtooth", [600, 70], 0.6, 0.15);
    if (frame.alarm && !before?.alarm) this.#tone("alarm", "square", [330, 990], 1.1, 0.1);
  }

  /**
   * @param {string} kind
   * @param {OscillatorType} type
   * @param {number[]} pitches From and to, in hertz.
   * @param {number} seconds
   * @param {number} volume
   */
  #tone(kind, type, [from, to], seconds, volume, delay = 0) {
    const audio = this.#claim(kind);
    if (!audio) return;
    const tone = new OscillatorNode(audio, { type, frequency: from });
    tone.frequency.exponentialRampToValueAtTime(to, audio.currentTime + delay + seconds);
    fade(tone, tone, volume, audio.currentTime + delay, seconds);
  }

  /** @param {string} kind @param {number} frequency @param {number} seconds @param {number} volume */
  #noise(kind, frequency, seconds, volume) {
    const audio = this.#claim(kind);
    if (!audio) return;
    if (!this.#hiss) {
      this.#hiss = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
      const samples = Float32Array.from({ length: audio.sampleRate }, () => 2 * Math.random() - 1);
      this.#hiss.copyToChannel(samples, 0);
    }
    const noise = new AudioBufferSourceNode(audio, { buffer: this.#hiss });
    const filtered = noise.connect(new BiquadFilterNode(audio, { frequency }));
    fade(noise, filtered, volume, audio.currentTime, seconds);
  }

  /** The context, unless this `kind` has only just been heard. @param {string} kind */
  #claim(kind) {
    const now = this.#audio?.currentTime ?? 0;
    if (now - (this.#heardAt.get(kind) ?? -1) < SHORTEST_GAP) return undefined;
    this.#heardAt.set(kind, now);
    return this.#audio;
  }
}

/**
 * Sounds `source` from the `end` of its chain, and lets it die away.
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} end
 * @param {number} volume
 * @param {number} start
 * @param {number} seconds
 */
function fade(source, end, volume, start, seconds) {
  const level = new GainNode(source.context);
  level.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + seconds);
  end.connect(level).connect(source.context.destination);
  source.start(start);
  source.stop(start + seconds);
}
