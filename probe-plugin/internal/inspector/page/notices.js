// What is wrong, over the view, for as long as it is.
/** @import { Conflict, Fault } from "./types" */
/** @import { Child } from "./ui/dom.js" */
import { app, attempt, change, on } from "./app.js";
import { inWords } from "./probe.js";
import { $, h, mono, show, table } from "./ui/dom.js";

/** @param {"bad" | "warn" | "accent"} kind @param {string} title @param {Child} [body] */
const notice = (kind, title, body) =>
  h("details", { class: `notice ${kind}`, open: !folded.has(title) }, h("summary", {}, title), body);

/** The titles of those that a person has put out of the way. */
const folded = new Set();

/** @param {Fault[]} faults */
const listing = (faults) => h("pre", { tabindex: 0 }, faults.map(inWords).join("\n\n"));

function aboutRun() {
  const { failure, notice: text, ended, replay, tick } = app.run;
  if (app.connection === "lost") {
    return notice(
      "bad",
      "Disconnected",
      "The game is not answering. Unsaved scenes are kept, and the page keeps trying.",
    );
  }
  if (app.connection === "ended") {
    return notice(
      "warn",
      `The game ended at tick ${tick}`,
      failure ? listing(failure) : "Its run is over, so this page can do no more.",
    );
  }
  const fromCompiler = /\.go:\d+/.test(text);
  const isFailure = text.includes("game-failed"); // which stays on the game's screen until new code comes
  const advice = `The world is as it was at tick ${tick}. Scrub back and change a value, or mend the code and reload.`;
  return [
    failure && notice("bad", "The game panicked", [advice, listing(failure)]),
    text &&
      !isFailure &&
      notice(
        "bad",
        fromCompiler ? "The code does not compile, so the old code runs on" : "A change was not taken up",
        h("pre", { tabindex: 0 }, text),
      ),
    ended &&
      !replay &&
      !app.scene.editing &&
      notice("accent", `The game ended at tick ${tick}`, "Scrub back, or play again."),
  ];
}

/** @param {Conflict} conflict */
function aboutConflict({ file, clashes, error }) {
  const side = (/** @type {string} */ value) => (value ? mono(value) : h("i", {}, "deleted"));
  const rows = clashes.map(({ path, mine, theirs }) => [mono(path), side(mine), side(theirs)]);
  const button = (/** @type {"mine" | "theirs"} */ keep, /** @type {string} */ text) =>
    h("button", { "data-keep": keep, onclick: attempt(() => change("scene.resolve", { path: file, keep })) }, text);
  return notice("warn", `${file} has changed on disk, in conflict with your edits`, [
    error ? listing([error]) : table(["Where", "Yours", "On disk"], rows),
    h(
      "div",
      { class: "controls" },
      button("mine", "Keep mine"),
      button("theirs", "Take the disk's"),
      !error && "All else is merged.",
    ),
  ]);
}

function aboutScene() {
  const { errors, warnings, conflicts, editing, scene } = app.scene;
  return [
    editing && !scene && notice("accent", "No scene is open", "Open or create one from the menu at the top left."),
    editing && scene && errors.length > 0 && notice("bad", `${scene} cannot be loaded`, listing(errors)),
    warnings.length > 0 && notice("warn", warnings[0].message.split(/[:\n]/)[0], listing(warnings)),
    conflicts.map(aboutConflict),
  ];
}

export function startNotices() {
  const update = () => show($("notices"), aboutRun(), app.connection === "open" && aboutScene());
  const onToggle = (/** @type {Event} */ { target }) => {
    if (target instanceof HTMLDetailsElement) folded[target.open ? "delete" : "add"](target.firstChild?.textContent);
  };
  $("notices").addEventListener("toggle", onToggle, true);
  on("run", update);
  on("scene", update);
}
