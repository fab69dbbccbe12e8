// What was changed during play, to keep in the scene or to drop, one by one.
/** @import { Change, Panel } from "../types" */
import { attempt, change, probe } from "../app.js";
import { column, empty, h, mono, show, table } from "../ui/dom.js";

const list = column();

export const countChanges = async () => (await probe.do("scene.changes")).length;

/** @param {Change} change */
function valuesOf({ parts }) {
  if (!parts[0].path) return "deleted";
  const named = (/** @type {Change["parts"][number]} */ { path = "", value }) =>
    `${/\.[xyzwrgba]$/.test(path) ? `${path.at(-1)} ` : ""}${JSON.stringify(value)}`;
  return mono(parts.map(named).join(", "));
}

/** @param {Change} one */
function row(one) {
  const { name, file, prefab, unkeepable } = one;
  const button = (/** @type {"scene.keep" | "scene.drop"} */ member, /** @type {string} */ text, disabled = false) =>
    h("button", { "aria-label": `${text} ${name}`, disabled, onclick: attempt(() => change(member, { name })) }, text);
  const buttons = h(
    "div",
    { class: "controls" },
    button("scene.keep", "Keep", Boolean(unkeepable)),
    button("scene.drop", "Drop"),
  );
  const where = unkeepable ? `Nowhere: ${unkeepable}` : prefab ? `${file}, and so every copy of it` : file;
  return [buttons, name, valuesOf(one), h("span", { class: prefab || unkeepable ? "warn" : "dim" }, where)];
}

/** @type {Panel} */
export const changes = {
  title: "Changes",
  parts: [list],
  async refresh() {
    const all = await probe.do("scene.changes");
    const none = empty("Values that you change while the game plays are listed here, to keep in the scene or to drop.");
    show(list, all.length ? table(["", "Field", "Value", "Keeping it changes"], all.map(row)) : none);
  },
};
