// The speaker and the decoders of package webaudio. The mixing is Go's.

import { bytesAt } from "./memory.js";
import { SampleQueue } from "./sample-queue.js";
import { onGesture } from "./shell.js";

/** What `write` answers. */
const queue = { stopped: 0, hasRoom: 1, full: 2 };

/** The frames in a block of the output that stands in for a worklet. */
const fallbackFrames = 2048;

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {((block: Float32Array<ArrayBuffer>) => void) | undefined} */
  #send;
  #rate = 0;
  #wanted = 0; // frames to keep queued
  #queued = 0;
  #onRoom = () => {};
  #waiting = false;

  /**
   * @param {number} rate
   * @param {number} latency in seconds
   * @param {() => void} onRoom called after `write` has found the queue full
   */
  open(rate, latency, onRoom) {
    this.#rate = rate;
    this.#wanted = rate * latency;
    this.#onRoom = onRoom;
    onGesture(() => this.start());
    if (document.getElementById("og-loading")?.hidden) {
      this.start();
    }
  }

  /** Asks to be heard. A browser agrees only after a gesture, in this page or in one that frames it. */
  start() {
    if (this.#rate === 0) {
      return;
    }
    if (!this.#context) {
      this.#context = new AudioContext({ sampleRate: this.#rate, latencyHint: "interactive" });
      this.#context.onstatechange = () => this.#played(0);
      this.#connect(this.#context);
    }
    if (this.#context.state !== "running") {
      this.#context.resume();
    }
  }

  close() {
    this.#rate = 0;
    this.#waiting = false;
    this.#context?.close();
    this.#context = undefined;
  }

  imports() {
    return {
      /** @type {(address: number, length: number) => number} */
      write: (address, length) => {
        if (!this.#send || this.#context?.state !== "running") {
          return queue.stopped;
        }
        const block = new Float32Array(bytesAt(address, length).slice().buffer);
        this.#queued += block.length / 2;
        this.#send(block);
        this.#waiting = this.#queued >= this.#wanted;
        return this.#waiting ? queue.full : queue.hasRoom;
      },
    };
  }

  /** @param {AudioContext} context */
  async #connect(context) {
    if (!context.audioWorklet) {
      this.#connectWithoutWorklet(context);
      return;
    }
    await context.audioWorklet.addModule(new URL("audio-worklet.js", import.meta.url));
    const node = new AudioWorkletNode(context, "og-output", { numberOfInputs: 0, outputChannelCount: [2] });
    node.port.onmessage = (message) => this.#played(message.data);
    node.connect(context.destination);
    this.#send = (block) => node.port.postMessage(block, [block.buffer]);
  }

  /** A page that came over plain HTTP, as to a phone from a desk, has no worklets. @param {AudioContext} context */
  #connectWithoutWorklet(context) {
    const blocks = new SampleQueue();
    const node = context.createScriptProcessor(fallbackFrames, 0, 2);
    node.onaudioprocess = ({ outputBuffer }) => {
      this.#played(blocks.play(outputBuffer.getChannelData(0), outputBuffer.getChannelData(1)));
    };
    node.connect(context.destination);
    this.#wanted += fallbackFrames;
    this.#send = (block) => blocks.push(block);
  }

  /** @param {number} frames */
  #played(frames) {
    this.#queued -= frames;
    if (this.#waiting && (this.#queued < this.#wanted || this.#context?.state !== "running")) {
      this.#waiting = false;
      this.#onRoom();
    }
  }
}

/**
 * Decodes a file, and returns the bytes of its interleaved samples.
 * @param {Uint8Array<ArrayBuffer>} file
 * @param {number} rate
 * @param {number} channels 1 or 2
 */
export async function decodeSound(file, rate, channels) {
  let sound = await new OfflineAudioContext(channels, 1, rate).decodeAudioData(file.buffer);
  if (sound.numberOfChannels !== channels) {
    const mixdown = new OfflineAudioContext(channels, sound.length, rate);
    const source = new AudioBufferSourceNode(mixdown, { buffer: sound });
    source.connect(mixdown.destination);
    source.start();
    sound = await mixdown.startRendering();
  }
  const samples = new Float32Array(sound.length * channels);
  for (let channel = 0; channel < channels; channel++) {
    const plane = sound.getChannelData(channel);
    for (let frame = 0; frame < plane.length; frame++) {
      samples[frame * channels + channel] = plane[frame];
    }
  }
  return new Uint8Array(samples.buffer);
}
