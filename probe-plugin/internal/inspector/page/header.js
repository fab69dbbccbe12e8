// The top bar: the scene, Edit and Play, the clock, and saving.
import { app, attempt, change, emit, on, probe } from "./app.js";
import { openScene, play, redo, sceneMenu, undo } from "./edit/commands.js";
import { justSaved, readRun } from "./status.js";
import { $, setText } from "./ui/dom.js";
import { toast } from "./ui/toast.js";

export async function togglePause() {
  if (app.run.failure) throw new Error("The game has failed, so it cannot go on. Change a value, or reload its code.");
  await change(app.run.paused ? "resume" : "pause");
}

/** Within the journal a step is a seek, which a room refuses before anything has stopped. @param {number} ticks */
export async function step(ticks) {
  const { tick, first, last, ended, failure } = await probe.do("overview");
  const to = Math.max(first, tick + ticks);
  await change("seek", { tick: Math.min(to, last), pause: true });
  if (to <= last) return;
  if (failure || ended) throw new Error(`The game ${failure ? "failed" : "ended"} at tick ${last}.`);
  await change("advance", { steps: to - last });
}

export const togglePlay = () => (app.scene.editing ? play() : openScene());

/** Keeps the changes made in play that are about the scenes' own entities, and returns what it says of the others. */
async function keepChanges() {
  const left = [];
  for (const { name, prefab, file, unkeepable } of await probe.do("scene.changes")) {
    if (unkeepable) left.push(`${name}: ${unkeepable}`);
    else if (prefab)
      left.push(`${name}: it would change every copy of ${file}. Keep it under Changes if you mean that.`);
    else await probe.do("scene.keep", { name }).catch((error) => left.push(`${name}: ${error.message}`));
  }
  return left;
}

export async function save() {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur(); // which sends what was typed
  const left = app.scene.editing ? [] : await keepChanges();
  const written = await change("scene.save");
  for (const path of written) justSaved.add(path);
  if (written.length) toast(`Saved ${written.join(", ")}`);
  if (left.length) toast(left.map((reason) => `Not saved: ${reason}`).join("\n"), "warn");
  if (!written.length && !left.length) toast("There is nothing to save.");
}

async function reload() {
  toast("Building…");
  const { dropped, warnings } = await change("reload");
  await readRun();
  const losses = [...dropped.map((name) => `Dropped ${name}`), ...warnings];
  if (losses.length) toast(losses.join("\n"), "warn");
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  localStorage.setItem("theme", dataset.theme);
  emit("theme");
}

/** @returns {[string, string]} a word and its colour */
function liveness() {
  const { failure, ended, paused, tick, last } = app.run;
  if (app.connection === "lost") return ["disconnected", "bad"];
  if (failure) return ["panicked", "bad"];
  if (app.connection === "ended" || ended) return ["ended", "warn"];
  if (app.scene.editing) return ["editing", "accent"];
  if (paused) return ["paused", "warn"];
  return [tick < last ? "replaying" : "running", "good"];
}

function showRun() {
  const { game, tick, paused, inRoom, replay } = app.run;
  setText($("game"), game);
  setText($("tick"), String(tick));
  setText($("seconds"), `${(tick / app.hello.ticksPerSecond).toFixed(2)} s`);
  const [word, colour] = liveness();
  setText($("liveness"), word);
  $("liveness").className = `pill ${colour}`;
  $("toggle").setAttribute("aria-label", paused ? "Resume" : "Pause");
  $("toggle").classList.toggle("paused", paused || Boolean(app.run.failure));
  $("modes").hidden = $("scene").hidden = inRoom || replay;
}

function showScene() {
  const { scene, editing, unsaved, undo: undoing, redo: redoing } = app.scene;
  document.title = `${unsaved.length ? "• " : ""}${scene ? `${scene} · ` : ""}${app.run.game}`;
  document.body.dataset.mode = editing ? "edit" : "play";
  setText($("scene-name"), scene || "Scenes");
  $("scene").classList.toggle("unsaved", unsaved.length > 0);
  $("save").classList.toggle("primary", unsaved.length > 0);
  $("save").title = unsaved.length ? `Save ${unsaved.join(", ")} (Ctrl+S)` : "Save (Ctrl+S)";
  $("mode-edit").setAttribute("aria-pressed", String(editing));
  $("mode-play").setAttribute("aria-pressed", String(!editing));
  Object.assign($("undo"), { disabled: !undoing, title: `Undo ${undoing} (Ctrl+Z)` });
  Object.assign($("redo"), { disabled: !redoing, title: `Redo ${redoing} (Ctrl+Shift+Z)` });
}

export function startHeader() {
  const buttons = {
    scene: () => sceneMenu($("scene")),
    "mode-edit": () => app.scene.editing || openScene(),
    "mode-play": () => play(),
    toggle: togglePause,
    step: () => step(1),
    "step-back": () => step(-1),
    "switch-theme": switchTheme,
    undo,
    redo,
    save,
    reload,
  };
  for (const [id, action] of Object.entries(buttons)) $(id).addEventListener("click", attempt(action));
  on("run", showRun);
  on("mode", showScene);
  on("scene", showScene);
}
