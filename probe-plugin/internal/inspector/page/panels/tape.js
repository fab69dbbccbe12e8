// One frame's passes and draws, with the picture as it was after each.
/** @import { Draw, Panel } from "../types" */
import { attempt, latest, probe, serves } from "../app.js";
import { column, h, mono, png, show, table } from "../ui/dom.js";

const draws = h("div", { class: "draws" });
const picture = h("img", { class: "fit", alt: "The target after the chosen draw", hidden: true });
const details = column();
const note = h("span", { class: "dim" }, "Records what the GPU is asked to do.");

/** @param {Draw} work */
const pipelineOf = (work) => work.pipeline?.descriptor?.desc?.label ?? work.kind;

/** @param {Draw} work */
function sizeOf({ drawCall: call }) {
  const vertices = call.indexCount ?? call.vertexCount;
  return call.instanceCount > 1 ? `${call.instanceCount} × ${vertices} vertices` : `${vertices} vertices`;
}

const inspect = latest(
  attempt(async (/** @type {number} */ index) => {
    for (const button of draws.querySelectorAll("button"))
      button.setAttribute("aria-current", String(button.value === String(index)));
    const work = await probe.do("tape.inspect", { work: index });
    picture.hidden = !work.png;
    if (work.png) picture.src = png(work.png);
    const target = work.attachment && `${work.attachment.width}×${work.attachment.height} ${work.attachment.format}`;
    show(
      details,
      table(
        [`Draw ${index}`, ""],
        [
          ["Pipeline", pipelineOf(work)],
          ["Size", sizeOf(work)],
          ["Target", target ?? "–"],
          ...work.bindings.map((b) => [`Binding ${b.groupIndex}.${b.binding}`, mono(b.resourceId)]),
        ],
      ),
      (work.pipeline?.shaders ?? []).map((shader) =>
        h("details", {}, h("summary", {}, `The ${shader.stage} shader`), mono(shader.source)),
      ),
    );
  }),
);

const record = attempt(async () => {
  if (!serves("tape")) throw new Error("A frame tape needs the OpenGL renderer.");
  const { passes } = await probe.do("tape", { omitData: true });
  const { works } = (await probe.do("tape.summary")).model;
  note.textContent = `${passes.length} passes, ${works.length} draws`;
  draws.replaceChildren(
    ...passes.flatMap((pass) => [
      h("h3", {}, pass.label),
      ...pass.workIndices.map((index) =>
        h(
          "button",
          { value: index, onfocus: () => inspect(index), onclick: () => inspect(index) },
          `${index}  ${pipelineOf(works[index])}`,
          h("span", { class: "dim" }, sizeOf(works[index])),
        ),
      ),
    ]),
  );
  if (works.length) await inspect(works.length - 1);
});

draws.addEventListener("keydown", (event) => {
  const buttons = [...draws.querySelectorAll("button")];
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  buttons[buttons.findIndex((button) => button.matches(":focus")) + by]?.focus();
});

/** @type {Panel} */
export const tape = {
  title: "Frame tape",
  only: "play",
  parts: [
    h(
      "div",
      {},
      h(
        "div",
        { class: "controls" },
        h("button", { id: "record", class: "primary", onclick: record }, "Record this frame"),
        note,
      ),
      draws,
    ),
    h("div", {}, picture),
    details,
  ],
};
