// The tabs along the bottom.
/** @import { Panel } from "./types" */
import { app, emit, on, poll } from "./app.js";
import { assets } from "./panels/assets.js";
import { audio } from "./panels/audio.js";
import { changes, countChanges } from "./panels/changes.js";
import { findings } from "./panels/findings.js";
import { performancePanel } from "./panels/performance.js";
import { room } from "./panels/room.js";
import { log, plugins, state } from "./panels/run.js";
import { source } from "./panels/source.js";
import { onSweep, sweep } from "./panels/sweep.js";
import { tape } from "./panels/tape.js";
import { $, h, setText } from "./ui/dom.js";

const panels = [assets, source, state, changes, performancePanel, sweep, tape, audio, room, findings, plugins, log];

/** The one that each mode has open. @type {{edit: Panel, play: Panel}} */
const open = { edit: assets, play: state };

const mode = () => (app.scene.editing ? "edit" : "play");
const offered = () => panels.filter((panel) => (panel.only ?? mode()) === mode());
/** @param {Panel} panel */
const slug = (panel) => panel.title.toLowerCase().replaceAll(" ", "-");

/** @param {Panel} chosen */
function reveal(chosen) {
  open[mode()] = chosen;
  if (chosen === findings) open.play = findings; // since opening one starts play
  for (const panel of panels) {
    const tab = $(`tab-${slug(panel)}`);
    $(`panel-${slug(panel)}`).hidden = panel !== chosen;
    tab.hidden = !offered().includes(panel);
    tab.setAttribute("aria-selected", String(panel === chosen));
    tab.tabIndex = panel === chosen ? 0 : -1;
  }
  emit("tab");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const tabs = offered();
  const here = tabs.indexOf(open[mode()]);
  const next = { ArrowRight: here + 1, ArrowLeft: here - 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  reveal(tabs[(next + tabs.length) % tabs.length]);
  $(`tab-${slug(open[mode()])}`).focus();
}

export function startDock() {
  const count = h("small", { class: "count" });
  for (const panel of panels) {
    const [tab, body] = [`tab-${slug(panel)}`, `panel-${slug(panel)}`];
    const attributes = { id: tab, role: "tab", "aria-controls": body, onclick: () => reveal(panel) };
    $("tabs").append(h("button", attributes, panel.title, panel === changes && count));
    $("panels").append(h("div", { id: body, role: "tabpanel", "aria-labelledby": tab }, panel.parts));
    const refresh = async () => panel === open[mode()] && panel.refresh?.();
    if (panel.refresh) poll(panel.every ?? 500, refresh, "tab", "change", "scene");
  }
  poll(1000, async () => setText(count, String((await countChanges()) || "")), "change");
  $("tabs").addEventListener("keydown", onKey);
  onSweep(() => reveal(sweep));
  on("mode", () => reveal(open[mode()]));
}
