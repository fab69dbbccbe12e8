// The plain tables: what the game publishes, its plugins, and the log.
import { app, probe } from "../app.js";
import { brief, column, empty, figures, h, mono, show, table } from "../dom.js";
import { builtIn, events } from "../timeline.js";

const MAX_LINES = 1000;

const [facts, happenings] = [column(), column()];

export const state = {
  title: "State",
  parts: [facts, happenings],
  every: 200,
  refresh() {
    const rows = app.status.providers.flatMap(({ name, tier, value }) => {
      const members = value?.constructor === Object ? Object.entries(value).map(([key, part]) => [`${name}.${key}`, part]) : [[name, value]];
      return members.map(([path, part]) => [path, h("span", { class: tier === "assisted" ? "warn" : "dim" }, tier), mono(typeof part === "number" ? brief(part) : part)]);
    });
    show(facts, rows.length ? table(["Provider", "Tier", "Value"], rows) : empty("The game publishes no state. g.Facts and g.Provide do."));
    const past = events.filter((event) => event.tick < app.status.tick);
    const shown = (past.every(builtIn) ? past : past.filter((event) => !builtIn(event))).slice(-100).reverse();
    show(happenings, shown.length ? table(["Tick", "Event", "Detail"], shown.map((e) => [e.tick, e.event, mono(e.detail)])) : empty("No event so far."));
  },
};

const [slots, usage] = [column({ class: "wide" }), column()];
const mebibytes = (bytes) => (bytes == null ? "–" : `${(bytes / 2 ** 20).toFixed(1)} MiB`);

export const plugins = {
  title: "Plugins",
  parts: [slots, usage],
  every: 1000,
  async refresh() {
    show(slots, table(["Slot", "Plugin", "Version", "Process", "Restarts", "State"], (await probe.call("plugins")).map((p) => [
      p.slot, p.name, p.version, p.pid || "–", h("span", { class: p.restarts ? "warn" : "dim" }, p.restarts),
      h("span", { class: `pill ${{ running: "good", stopped: "bad" }[p.state] ?? "warn"}` }, p.state),
    ])));
    const { resident, heap, audio } = await probe.call("memory");
    show(usage, h("h3", {}, "Memory"), figures([["resident", mebibytes(resident)], ["the game's heap", mebibytes(heap.live)], ["sound", mebibytes(audio)]]));
  },
};

const page = column({ role: "log" });
let lines = [];

export const log = {
  title: "Log",
  parts: [page],
  async refresh() {
    const following = page.scrollTop + page.clientHeight >= page.scrollHeight - 4;
    lines = [...lines, ...(await probe.call("log", { sinceSeq: lines.at(-1)?.seq }))].slice(-MAX_LINES);
    const rows = lines.map((line) => [h("span", { class: line.level === "info" ? "dim" : line.level }, line.level), line.slot, mono(line.message)]);
    show(page, rows.length ? table(["Level", "From", "Message"], rows) : empty("Nothing has been logged."));
    if (following) page.scrollTop = page.scrollHeight;
  },
};
