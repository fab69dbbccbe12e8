// The running world's entities or resources. Only the rows in sight are asked for and made, so a hundred thousand
// cost no more than a hundred.
import { app, attempt, on, poll, probe, select } from "../app.js";
import { $, h, icon, replace, setText } from "../ui/dom.js";
import { iconOf } from "../ui/kinds.js";
import { ROW, inSight, rowAfterKey, scrollTo } from "../ui/rows.js";
import { shortName } from "../values.js";

const COMMON = ["og.Name", "og.Transform", "og.Origin", "og.Parent"];

/** @typedef {{index: number, id: string, resource?: boolean, icon: string, note: string}} Row */

let total = 0;
/** @type {Row[]} */
let rows = [];

/** @param {{offset: number, limit: number}} range @returns {Promise<Row[]>} */
async function page({ offset, limit }) {
  const search = $("search", HTMLInputElement).value.trim();
  if ($("listing", HTMLSelectElement).value === "Resources") {
    const { resources } = app.schema;
    const names = Object.keys(resources).filter((name) => name.toLowerCase().includes(search.toLowerCase()));
    total = names.length;
    const note = (/** @type {string} */ name) => (resources[name]["x-local"] ? "local" : "");
    const all = names.map((id, index) => ({ index, id, resource: true, icon: iconOf([id]), note: note(id) }));
    return all.slice(offset, offset + limit);
  }
  const found = await probe.do("query", { search, offset, limit });
  total = found.total;
  return found.entities.map(({ id, archetype }, i) => {
    const telling = archetype.filter((name) => !COMMON.includes(name));
    return { index: offset + i, id, icon: iconOf(telling), note: telling.map(shortName).join(", ") };
  });
}

async function refresh() {
  if (app.scene.editing) return;
  rows = await page(inSight($("list")));
  setText($("total"), total.toLocaleString("en"));
  $("rows").style.height = `${total * ROW}px`;
  draw();
}

/** @param {Row} row */
const isSelected = (row) => row.id === app.selection?.id && row.resource === app.selection.resource;
/** @param {Row} row */
const choose = ({ id, resource }) => select({ id, resource });

/** @param {Row} row */
function rowElement(row) {
  const attributes = {
    id: `row-${row.index}`,
    role: "option",
    "aria-selected": String(isSelected(row)),
    "aria-posinset": row.index + 1,
    "aria-setsize": total,
    title: row.note,
    style: { top: `${row.index * ROW}px` },
    onpointerdown: () => choose(row),
  };
  return h("div", attributes, icon(row.icon), h("span", { class: "name" }, row.id), h("small", {}, row.note));
}

function draw() {
  replace($("rows"), rows.map(rowElement));
  const selected = rows.find(isSelected);
  $("list").setAttribute("aria-activedescendant", selected ? `row-${selected.index}` : "");
}

/** @param {KeyboardEvent} event */
async function onKey(event) {
  const list = $("list");
  const from = rows.find(isSelected)?.index ?? Math.ceil(list.scrollTop / ROW) - 1;
  const index = rowAfterKey(list, event.key, from, total);
  if (index === undefined) return;
  event.preventDefault();
  scrollTo(list, index);
  const row = rows.find((made) => made.index === index) ?? (await page({ offset: index, limit: 1 }))[0];
  if (row) choose(row);
}

export function startList() {
  const update = poll(1000, refresh, "change", "mode");
  const restart = () => {
    $("list").scrollTop = 0;
    update();
  };
  $("search").addEventListener("input", restart);
  $("search").addEventListener("keydown", (event) => ["ArrowDown", "Enter"].includes(event.key) && $("list").focus());
  $("listing").addEventListener("change", restart);
  $("list").addEventListener("scroll", () => update());
  $("list").addEventListener("keydown", attempt(onKey));
  on("select", draw);
}
