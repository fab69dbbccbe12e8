// The tabs along the bottom. A panel is {title, parts, refresh?, every?}, and is refreshed only while in sight.
import { emit, on, poll } from "./app.js";
import { $, h } from "./dom.js";
import { audio } from "./panels/audio.js";
import { performancePanel } from "./panels/performance.js";
import { room } from "./panels/room.js";
import { log, plugins, state } from "./panels/run.js";
import { sweep } from "./panels/sweep.js";
import { tape } from "./panels/tape.js";

const panels = [state, performancePanel, sweep, tape, audio, room, plugins, log];
let open;

const slug = (panel) => panel.title.toLowerCase().replaceAll(" ", "-");

function reveal(chosen) {
  open = chosen;
  for (const panel of panels) {
    $(`panel-${slug(panel)}`).hidden = panel !== open;
    $(`tab-${slug(panel)}`).setAttribute("aria-selected", panel === open);
    $(`tab-${slug(panel)}`).tabIndex = panel === open ? 0 : -1;
  }
  emit("tab");
}

function onKey(event) {
  const here = panels.indexOf(open);
  const next = { ArrowRight: here + 1, ArrowLeft: here - 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  reveal(panels.at(next % panels.length));
  $(`tab-${slug(open)}`).focus();
}

export function startDock() {
  for (const panel of panels) {
    const [tab, body] = [`tab-${slug(panel)}`, `panel-${slug(panel)}`];
    $("tabs").append(h("button", { id: tab, role: "tab", "aria-controls": body, onclick: () => reveal(panel) }, panel.title));
    $("panels").append(h("div", { id: body, role: "tabpanel", "aria-labelledby": tab }, panel.parts));
    if (panel.refresh) poll(panel.every ?? 500, async () => panel === open && panel.refresh(), "tab");
  }
  $("tabs").addEventListener("keydown", onKey);
  on("sweep", () => reveal(sweep));
  reveal(state);
}
