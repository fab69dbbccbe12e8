// What ogkernel explore found, and its map. Each finding opens at its tick, with its past there to scrub through.
/** @import { Finding, Panel } from "../types" */
import { attempt, change, probe } from "../app.js";
import { column, empty, figures, h, mono, show, table } from "../ui/dom.js";
import { toast } from "../ui/toast.js";

const [list, chart] = [column(), column()];

/** @param {Finding} finding @param {number} index */
function row({ kind, message, tick }, index) {
  const open = attempt(async () => {
    const reached = await change("findings.open", { index });
    if (reached === tick) toast(`This is the ${kind} at tick ${tick}.`);
    else toast(`It was found at tick ${tick}, but the game now stops at tick ${reached}.`, "warn");
  });
  const button = h("button", { "aria-label": `Open finding ${index + 1}`, onclick: open }, "Open");
  return [
    button,
    h("span", { class: `pill ${kind === "goal" ? "good" : "bad"}` }, kind),
    tick,
    mono(message.split("\n")[0]),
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
      effort,
      report.findings.length ? table(["", "Kind", "Tick", ""], report.findings.map(row)) : empty("It found nothing."),
    );
    const src = `data:image/svg+xml;base64,${report.map}`;
    show(chart, report.map && h("img", { class: "fit", alt: "Where the explorer went", src }));
  },
};
