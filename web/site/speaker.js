// Plays the game's sound, as short buffers that are queued end to end.

const FRAME_RATE = 48_000;
const FRAMES_PER_BUFFER = 1_024;
/** How far ahead of the device buffers are queued, in seconds. A frame that takes longer than this leaves a gap. */
const LEAD = 0.12;
/** How often the queue is filled up, in milliseconds. */
const FILLING_PERIOD = 15;

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** When the last buffer in the queue ends, by the device's clock. */
  #queuedUntil = 0;

  /**
   * Starts to play, and returns whether it can.
   * @param {import("./host.js").Host} host
   */
  start(host) {
    if (!window.AudioContext) return false;
    // Browsers allow no sound until the player has clicked or typed.
    const wake = () => {
      this.#context ??= new AudioContext({ sampleRate: FRAME_RATE });
      this.#context.resume();
    };
    addEventListener("pointerup", wake);
    addEventListener("keyup", wake);
    setInterval(() => this.#fillQueue(host), FILLING_PERIOD);
    return true;
  }

  #fillQueue(host) {
    const nextSamples = () => {
      const start = host.exports.speaker_fill(2 * FRAMES_PER_BUFFER);
      return new Float32Array(host.exports.memory.buffer, start, 2 * FRAMES_PER_BUFFER);
    };
    const context = this.#context;
    if (context?.state !== "running") {
      // The notes are played to nobody, so that they do not all sound at once later.
      nextSamples();
      return;
    }
    this.#queuedUntil = Math.max(this.#queuedUntil, context.currentTime);
    while (this.#queuedUntil < context.currentTime + LEAD) {
      const samples = nextSamples();
      const buffer = context.createBuffer(2, FRAMES_PER_BUFFER, FRAME_RATE);
      for (const side of [0, 1]) {
        const channel = buffer.getChannelData(side);
        for (let frame = 0; frame < FRAMES_PER_BUFFER; frame++) channel[frame] = samples[2 * frame + side];
      }
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(this.#queuedUntil);
      this.#queuedUntil += buffer.duration;
    }
  }
}
