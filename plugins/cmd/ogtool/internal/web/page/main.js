// Starts the game: downloads its program, gives that what it imports, and says how it ended.

import { Assets } from "./assets.js";
import { decodeSound, Speaker } from "./audio.js";
import { download } from "./download.js";
import { GPU } from "./gl/gpu.js";
import { attachMemory } from "./memory.js";
import { Screen } from "./screen.js";
import * as shell from "./shell.js";
import { Storage } from "./storage.js";
import { keepAwake, letLie, onTrap, yieldIfOverdue } from "./thread.js";
import { Video } from "./video.js";

/** The share of the loading bar that is the program's. The rest is the first scene's. */
const programShare = 0.85;

/** @type {Config} */
const config = JSON.parse(shell.element("config").textContent ?? "");

const assets = new Assets(config.blobs);
const speaker = new Speaker();
const gpu = new GPU();
const screen = new Screen(gpu, onFirstFrame);

/** What Go knows as browser.Page. */
const page = {
  run: config.run,
  assets,
  gpu,
  screen,
  speaker,
  storage: new Storage(),
  decodeSound,
  /** @type {(...args: ConstructorParameters<typeof Video>) => Video} */
  openVideo: (...args) => new Video(...args),
  /** The game waits while its picture does, so that nothing happens that the player cannot see. */
  betweenTicks: () => (assets.awaited && screen.stalled ? assets.nextArrival() : yieldIfOverdue()),

  // Go sets these.
  wake: () => {},
  failure: "",
  /** @type {{name: string, replay: Uint8Array<ArrayBuffer>} | undefined} */
  crash: undefined,
};

function onFirstFrame() {
  shell.endLoading();
  speaker.start();
  assets.prefetch();
}

/** The keys of the manifest that a link may set, as in index.html?room=den&name=Ada. */
function overridesInAddress() {
  const keys = new Map([
    ["locale", "run.locale"],
    ["seed", "game.seed"],
  ]);
  if (config.online) {
    keys.set("room", "plugins.net.config.room").set("name", "plugins.net.config.name");
  }
  return [...new URLSearchParams(location.search)]
    .filter(([name]) => keys.has(name))
    .map(([name, value]) => `${keys.get(name)}=${name === "seed" ? Number(value) : JSON.stringify(value)}`);
}

/** @param {number} status */
function showEnd(status) {
  const again = { "Play again": () => location.reload() };
  const { crash, failure } = page;
  if (crash && status !== 0) {
    const save = { "Save the crash report": () => shell.offerFile(crash.name, crash.replay) };
    const advice = "The report lets its author see just what happened. It holds what you did in the game.";
    shell.showMessage("The game has crashed", advice, { ...save, ...again }, failure);
  } else if (status !== 0) {
    shell.showMessage("The game has stopped", "Something went wrong.", again, failure);
  } else {
    shell.showMessage("The game has ended", "", again);
  }
}

async function play() {
  const served = config.served ? await import("./served/served.js") : undefined;
  const server = await served?.connect();
  const downloading = download(config.program, (share) => shell.showProgress(share * programShare));
  if (config.window && !gpu.connect()) {
    const advice = "Try a newer browser, or turn on hardware acceleration in this one's settings.";
    shell.showMessage("This game needs WebGL 2", advice, {});
    return;
  }
  if (!config.window) {
    shell.endLoading();
  }
  const go = new Go();
  const imports = { ...go.importObject, webgl: gpu.imports(), screen: screen.imports(), speaker: speaker.imports() };
  const { instance } = await WebAssembly.instantiate(await downloading, imports);
  attachMemory(/** @type {WebAssembly.Memory} */ (instance.exports.mem));
  assets.onArrival = (count) => shell.showProgress(1 - (1 - programShare) * 0.85 ** count);

  page.run.overrides.push(...overridesInAddress());
  Object.assign(globalThis, { ogkernel: Object.assign(page, { server }) });
  go.argv = ["game"];
  go.env = { LANG: navigator.language, ...config.run.env };
  /** @param {number} status */
  const end = (status) => {
    letLie(go);
    screen.close();
    speaker.close();
    showEnd(status);
  };
  go.exit = (status) => {
    end(status);
    server?.exit(status);
  };
  onTrap(go, (error) => {
    page.failure = String(error);
    end(1);
  });
  keepAwake(() => page.wake());
  await go.run(instance);
}

play().catch((error) => {
  shell.showMessage("The game could not start", "This browser may be too old, or short of memory.", {}, String(error));
  reportError(error);
});
