// What the last ticks took, and which systems took it.
/** @import { Panel } from "../types" */
import { app, probe, serves } from "../app.js";
import { brief, column, empty, figures, gauge, h, paint, show, table } from "../ui/dom.js";

const FRAMES = 600; // that the profiler keeps

const [headline, systems] = [h("div", {}), column()];
const graph = h("canvas", { role: "img", "aria-label": "The time of each of the last ticks" });
/** @param {number | null | undefined} value */
const ms = (value) => (value == null ? "–" : `${value.toFixed(2)} ms`);

/**
 * Draws a bar for each tick. The scale leaves out the worst few, which are cut off at the top.
 * @param {{cpuMs: number}[]} frames
 */
function draw(frames) {
  const { pen, width, height, colour } = paint(graph);
  const budget = 1000 / app.hello.ticksPerSecond;
  const times = frames.map((frame) => frame.cpuMs);
  const top = 1.5 * Math.max(times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * 0.97)] ?? 0, 0.01);
  const y = (/** @type {number} */ time) => height * (1 - Math.min(time / top, 1));
  const [within, over] = [colour("accent"), colour("bad")];
  const bar = width / Math.max(times.length, FRAMES / 5);
  times.forEach((time, i) => {
    pen.fillStyle = time > budget ? over : within;
    pen.fillRect(i * bar, y(time), Math.max(bar - 1, bar * 0.8), height);
  });
  for (const time of budget < top ? [budget, budget / 2] : [top * 0.8, top * 0.4]) {
    pen.fillStyle = colour(time === budget ? "bad" : "dim");
    pen.fillRect(0, Math.round(y(time)), width, 0.5);
    pen.fillText(`${brief(time, 2)} ms`, 2, y(time) - 3);
  }
}

/** @type {Panel} */
export const performancePanel = {
  title: "Performance",
  only: "play",
  parts: [h("div", { class: "stack wide" }, headline, graph), systems],
  every: 1000,
  async refresh() {
    const profile = serves("profile") && (await probe.call("profile"));
    if (!profile) return show(headline, empty("The trace plugin, which measures ticks, is not running."));
    show(
      headline,
      figures([
        ["mean tick", ms(profile.cpuMs)],
        ["95th percentile", ms(profile.p95Ms)],
        ["99th percentile", ms(profile.p99Ms)],
        ["drawing, CPU", ms(profile.render?.cpuMs)],
        ["drawing, GPU", ms(profile.render?.gpuMs)],
        ["draw calls", brief(profile.render?.drawCalls, 3)],
      ]),
    );
    const slowest = Math.max(...profile.systems.map((system) => system.ms));
    show(
      systems,
      table(
        ["System", "Phase", "ms", ""],
        profile.systems.map((s) => [
          s.name,
          h("span", { class: "dim" }, s.phase),
          s.ms.toFixed(3),
          gauge(s.ms / slowest),
        ]),
      ),
    );
    draw((await probe.do("profile.export")).frames);
  },
};
