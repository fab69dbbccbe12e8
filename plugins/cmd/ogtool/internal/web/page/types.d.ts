// What the page shares with Go. Package web writes a Config, and the Go packages that end in _js call the rest.

/** A file to download. If it is stored in fewer bytes than it has, it is gzipped. */
interface Download {
  url: string;
  size: number;
  stored: number;
}

interface Config {
  program: Download;
  blobs: Download[];
  /** Whether the game has a renderer and a window. */
  window: boolean;
  /** Whether the page's address may name a room. */
  online: boolean;
  /** Whether `ogkernel --web` serves the page. */
  served: boolean;
  /** For the host in package linked. */
  run: { overrides: string[]; env: Record<string, string> };
}

/** The JSON of an input.Event, with positions in CSS pixels. */
type DeviceEvent = { kind: string } & Record<string, unknown>;

/** Go's own wasm_exec.js declares this. */
declare class Go {
  argv: string[];
  env: Record<string, string>;
  _resume(): void;
  _scheduledTimeouts: Map<number, number>;
  importObject: WebAssembly.Imports;
  exit(status: number): void;
  run(instance: WebAssembly.Instance): Promise<void>;
}

// An AudioWorklet has these.
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;

interface Navigator {
  /** Only Chromium has this. */
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}
