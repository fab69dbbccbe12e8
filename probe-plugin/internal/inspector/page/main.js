// The top bar, the keys, and starting the rest.
import { app, attempt, change, emit, poll, probe } from "./app.js";
import { startDock } from "./dock.js";
import { $, toast } from "./dom.js";
import { startFields } from "./fields.js";
import { startList } from "./list.js";
import { startTimeline } from "./timeline.js";
import { startViewport } from "./viewport.js";

let gamePid;

async function readStatus() {
  try {
    const status = await probe.call("status");
    if (status.tick !== app.status?.tick) app.revision++;
    app.status = status;
  } catch (error) {
    showLiveness("disconnected", "bad");
    throw error;
  }
  const { game, tick, paused, loopLiveness } = app.status;
  document.title = `${game} · inspector`;
  $("game").textContent = game;
  $("tick").textContent = tick;
  $("seconds").textContent = `${(tick / app.hello.ticksPerSecond).toFixed(2)} s`;
  $("toggle").setAttribute("aria-label", paused ? "Resume" : "Pause");
  $("toggle").querySelector("use").setAttribute("href", paused ? "#play" : "#pause");
  if (loopLiveness !== "running") showLiveness(loopLiveness, "bad");
  else showLiveness(paused ? "paused" : "running", paused ? "warn" : "good");
  emit("status");
}

function showLiveness(text, kind) {
  if ($("liveness").textContent !== text) Object.assign($("liveness"), { textContent: text, className: `pill ${kind}` });
}

/** Reads what the game declares, again whenever it is a new process. */
async function readGame() {
  app.hello = await probe.call("hello");
  const { pid } = (await probe.call("plugins")).find((plugin) => plugin.slot === "game");
  if (pid !== gamePid) [app.schema, gamePid] = [await probe.do("schema"), pid];
  app.revision++; // another client may have changed a paused world
}

const toggle = attempt(() => change(app.status.paused ? "resume" : "pause"));

const step = attempt(async (ticks) => {
  await change("pause");
  if (ticks > 0) return change("advance", { steps: ticks });
  const { tick, first } = await probe.call("status");
  return change("seek", { tick: Math.max(first, tick + ticks) });
});

const save = attempt(async () => {
  const saved = await probe.do("saveScene", { write: true });
  const written = saved.scenes.filter((scene) => scene.lines.length).map((scene) => `Saved ${scene.source}, line ${scene.lines.join(", ")}`);
  const skipped = saved.skipped.map((reason) => `Not saved: ${reason}`);
  toast([...written, ...skipped].join("\n") || "The scenes hold every tuned value already.", skipped.length ? "warn" : "good");
});

const reload = attempt(async () => {
  toast("Building…");
  const report = await change("reload");
  await readGame();
  toast([`Reloaded at tick ${report.tick}.`, ...report.dropped.map((name) => `Dropped ${name}`), ...report.warnings].join("\n"));
});

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = root.dataset.theme = dark ? "light" : "dark";
}

function onKey(event) {
  const second = app.hello.ticksPerSecond;
  const plain = { k: toggle, ".": () => step(1), ",": () => step(-1), ">": () => step(second), "<": () => step(-second), "/": () => $("search").focus() };
  const typing = event.target.matches('select, input:not([type="range"], [type="checkbox"])');
  const action = event.ctrlKey || event.metaKey ? { s: save }[event.key] : !typing && !event.altKey && plain[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
await attempt(async () => {
  await readGame();
  await readStatus();
  Object.entries({ toggle, save, reload, step: () => step(1), "step-back": () => step(-1), "switch-theme": switchTheme })
    .forEach(([id, action]) => $(id).addEventListener("click", () => action()));
  document.addEventListener("keydown", onKey);
  poll(100, readStatus, "change");
  poll(2000, readGame);
  for (const start of [startViewport, startList, startFields, startTimeline, startDock]) start();
})();
