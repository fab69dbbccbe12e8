// The plain tables: what the game publishes, its plugins, and the log.
/** @import { LogLine, Panel, Result } from "../types" */
import { app, probe } from "../app.js";
import { brief, column, empty, figures, h, mono, show, table } from "../ui/dom.js";
import { timeline } from "../play/timeline.js";

const MAX_LINES = 1000;

const [facts, happenings] = [column(), column()];

/** A row for a provider or, if its value is an object, for each of its members. */
function rowsOf(/** @type {Result<"providers">[number]} */ { name, tier, value }) {
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  const parts = isObject
    ? Object.entries(value).map(([key, part]) => ({ path: `${name}.${key}`, part }))
    : [{ path: name, part: value }];
  const badge = () => h("span", { class: tier === "assisted" ? "warn" : "dim" }, tier);
  return parts.map(({ path, part }) => [path, badge(), mono(typeof part === "number" ? brief(part) : part)]);
}

/** @type {Panel} */
export const state = {
  title: "State",
  only: "play",
  parts: [facts, happenings],
  every: 200,
  async refresh() {
    const events = timeline.recent.toReversed().map(({ tick, event, detail }) => [tick, event, mono(detail)]);
    show(happenings, events.length ? table(["Tick", "Event", "Detail"], events) : empty("No event so far."));
    const rows = (await probe.do("providers")).flatMap(rowsOf);
    const none = empty("The game publishes no state. g.Facts and g.Provide do.");
    show(facts, rows.length ? table(["Provider", "Tier", "Value"], rows) : none);
  },
};

const [slots, usage] = [column({ class: "wide" }), column()];
/** @param {number | null} bytes */
const mebibytes = (bytes) => (bytes == null ? "–" : `${(bytes / 2 ** 20).toFixed(1)} MiB`);

/** @type {Panel} */
export const plugins = {
  title: "Plugins",
  parts: [slots, usage],
  every: 1000,
  async refresh() {
    show(
      slots,
      table(
        ["Slot", "Plugin", "Version", "Process", "Restarts", "State"],
        app.run.plugins.map((p) => [
          p.slot,
          p.name,
          p.version,
          p.pid || "–",
          h("span", { class: p.restarts ? "warn" : "dim" }, p.restarts),
          h("span", { class: `pill ${{ running: "good", stopped: "bad" }[p.state] ?? "warn"}` }, p.state),
        ]),
      ),
    );
    const { resident, heap, audio } = await probe.do("memory");
    show(
      usage,
      h("h3", {}, "Memory"),
      figures([
        ["resident", mebibytes(resident)],
        ["the game's heap", mebibytes(heap.live)],
        ["sound", mebibytes(audio)],
      ]),
    );
  },
};

const page = column({ role: "log" });
/** @type {LogLine[]} */
let lines = [];

/** @type {Panel} */
export const log = {
  title: "Log",
  parts: [page],
  async refresh() {
    const following = page.scrollTop + page.clientHeight >= page.scrollHeight - 4;
    lines = [...lines, ...(await probe.do("log", { sinceSeq: lines.at(-1)?.seq }))].slice(-MAX_LINES);
    const rows = lines.map((line) => [
      h("span", { class: line.level === "info" ? "dim" : line.level }, line.level),
      line.slot,
      mono(line.message),
    ]);
    show(page, rows.length ? table(["Level", "From", "Message"], rows) : empty("Nothing has been logged."));
    if (following) page.scrollTop = page.scrollHeight;
  },
};
