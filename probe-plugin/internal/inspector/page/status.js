// Reading where the run and the open scene stand, and telling of what has happened since the last time.
/** @import { Overview } from "./types" */
import { app, emit, latest, poll, probe } from "./app.js";
import { Disconnected, Probe } from "./probe.js";
import { toast } from "./ui/toast.js";
import { same } from "./values.js";

const LONG_POLL = 600; // seconds

/** The files that this page has just saved, whose changing on disk is no news. @type {Set<string>} */
export const justSaved = new Set();

/** @param {typeof app.connection} connection */
function connected(connection) {
  if (app.connection === "ended" || app.connection === connection) return;
  if (app.connection === "lost" && connection === "open") toast("Connected again.");
  app.connection = connection;
  emit("run");
}

export const readRun = latest(async () => {
  const before = app.run;
  try {
    app.run = await probe.do("overview");
  } catch (error) {
    if (error instanceof Disconnected) connected("lost");
    throw error;
  }
  connected("open");
  if (app.run.tick !== before.tick) app.revision++;
  if (before.plugins) tellNews(before, app.run);
  if (!same(app.run.plugins, before.plugins)) {
    app.hello = await probe.do("hello");
    app.schema = await probe.do("schema");
  }
  emit("run");
});

/** @param {Overview} before @param {Overview} now */
function tellNews(before, now) {
  for (const plugin of now.plugins) {
    const was = before.plugins.find(({ slot }) => slot === plugin.slot) ?? plugin;
    const called = `The ${plugin.slot} plugin`;
    if (plugin.state === "stopped" && was.state !== "stopped") toast(`${called} has stopped. The log says why.`, "bad");
    else if (plugin.restarts > was.restarts && plugin.slot !== "game")
      toast(`${called} died, and was restarted.`, "warn");
    else if (plugin.slot === "game" && plugin.pid !== was.pid && !now.failure) toast("Reloaded the game's code.");
  }
  if (now.assetChanges <= before.assetChanges) return;
  app.revision++;
  const files = (now.assets ?? []).filter((path) => !justSaved.delete(path) && path.includes("."));
  const listed = (/** @type {string[]} */ paths) => (paths.length > 3 ? `${paths.length} files` : paths.join(", "));
  const { edited, reloaded } = Object.groupBy(files, (path) =>
    app.scene.unsaved.includes(path) ? "edited" : "reloaded",
  );
  if (reloaded) toast(`Reloaded ${listed(reloaded)} from disk.`);
  if (edited) toast(`${listed(edited)} changed on disk. Your edits are kept.`, "warn");
}

export const readScene = latest(async () => {
  const before = app.scene;
  app.scene = await probe.do("scene.status");
  if (app.scene.editing !== before.editing) {
    app.revision++;
    emit("mode");
  }
  if (!same(app.scene, before)) emit("scene");
});

/** Only the run itself can tell its end from a lost connection. */
async function awaitEnd() {
  const own = new Probe();
  for (;;) {
    const last = await own.call("awaitEnd", { seconds: LONG_POLL }).catch(() => null);
    if (last) {
      app.run = last;
      return connected("ended");
    }
    await new Promise((rested) => setTimeout(rested, 1000));
  }
}

export function startStatus() {
  poll(100, readRun, "change");
  poll(500, readScene, "change");
  poll(2000, async () => app.revision++); // another client may have changed a paused world
  awaitEnd();
}
