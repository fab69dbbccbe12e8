// What ogkernel explore found, and its map. Each finding opens at its tick, with its past there to scrub through.
/** @import { Finding, Panel, Result } from "../types" */
import { attempt, change, probe } from "../app.js";
import { column, empty, figures, h, show, table } from "../ui/dom.js";
import { toast } from "../ui/toast.js";

const [list, chart] = [column({ class: "wide" }), column()];

/** Says how playing a finding again has gone. @param {Finding} finding @param {Result<"findings.open">} now */
function tell({ kind, tick }, now) {
  const expected = kind === "hang" || kind === "panic" ? tick - 1 : tick;
  if (now.tick < expected) toast(`It was found at tick ${tick}, but the game now stops at tick ${now.tick}.`, "warn");
  else if (now.failed) toast(`The game fails at tick ${now.tick}. This is its last whole world.`, "warn");
  else if (kind === "panic") toast("The game no longer panics there.");
  else if (kind === "hang") toast(`This is tick ${now.tick}. The next one is the one that hung.`, "warn");
  else toast(`This is tick ${tick}, at which the ${kind} was found.`);
}

/** @param {Finding} finding @param {number} index */
function row(finding, index) {
  const { kind, message, tick } = finding;
  const open = attempt(async () => tell(finding, await change("findings.open", { index })));
  const button = h("button", { "aria-label": `Open finding ${index + 1}`, onclick: open }, "Open");
  return [
    button,
    h("span", { class: `pill ${kind === "goal" ? "good" : "bad"}` }, kind),
    tick,
    h("pre", {}, message.split("\n")[0]),
  ];
}

/** The map, which a click shows at its full size. @param {string} src */
function mapOf(src) {
  const picture = () => h("img", { alt: "Where the explorer went", src });
  return [
    h("button", { class: "map", title: "Enlarge the map", popovertarget: "whole-map" }, picture()),
    h("div", { id: "whole-map", popover: "auto" }, picture()),
  ];
}

/** @type {Panel} */
export const findings = {
  title: "Findings",
  parts: [list, chart],
  every: 3000,
  async refresh() {
    const report = await probe.call("findings");
    chart.hidden = !report?.map;
    if (!report) return show(list, empty("ogkernel explore plays the game by itself. What it finds is listed here."));
    const count = (/** @type {number} */ n) => n.toLocaleString("en");
    const effort = figures([
      ["ticks played", count(report.ticks)],
      ["places reached", count(report.cells)],
    ]);
    show(
      list,
      report.findings.length ? table(["", "Kind", "Tick", ""], report.findings.map(row)) : empty("It found nothing."),
      effort,
    );
    const src = `data:image/svg+xml;base64,${report.map}`;
    show(chart, report.map && mapOf(src));
  },
};
