// The entities or resources. Only the rows in sight are asked for and made, so a
// hundred thousand cost no more than a hundred.
import { app, attempt, on, poll, probe, select } from "./app.js";
import { $, h } from "./dom.js";

const ROW = 24; // pixels
const SPARE = 10; // rows beyond each edge
const COMMON = ["og.Name", "og.Transform", "og.Origin", "og.Parent"];

let total = 0;
let rows = []; // {index, id, resource?, note}

async function page(offset, limit) {
  const search = $("search").value.trim();
  if ($("listing").value === "Resources") {
    const names = Object.keys(app.schema.resources).filter((name) => name.toLowerCase().includes(search.toLowerCase()));
    total = names.length;
    return names.map((id, index) => ({ index, id, resource: true, note: app.schema.resources[id]["x-local"] ? "local" : "" })).slice(offset, offset + limit);
  }
  const found = await probe.do("query", { search, offset, limit });
  total = found.total;
  return found.entities.map(({ id, archetype }, i) => ({ index: offset + i, id, note: noteOn(archetype) }));
}

/** The components that tell an entity from others: the game's own, then the engine's. */
const noteOn = (archetype) => archetype.filter((name) => !COMMON.includes(name)).map((name) => name.replace(/^og\./, "")).join(", ");

async function refresh() {
  const { scrollTop, clientHeight } = $("list");
  rows = await page(Math.max(0, Math.floor(scrollTop / ROW) - SPARE), Math.ceil(clientHeight / ROW) + 2 * SPARE);
  $("total").textContent = total.toLocaleString("en");
  $("rows").style.height = `${total * ROW}px`;
  draw();
}

const isSelected = (row) => row.id === app.selection?.id && row.resource === app.selection.resource;
const choose = ({ id, resource }) => select({ id, resource });

function draw() {
  $("rows").replaceChildren(...rows.map((row) => h("div", {
    id: `row-${row.index}`, role: "option", "aria-selected": String(isSelected(row)), "aria-posinset": row.index + 1, "aria-setsize": total,
    style: { top: `${row.index * ROW}px` }, onpointerdown: () => choose(row),
  }, h("span", {}, row.id), h("span", { class: "dim" }, row.note))));
  const selected = rows.find(isSelected);
  $("list").setAttribute("aria-activedescendant", selected ? `row-${selected.index}` : "");
}

async function onKey(event) {
  const list = $("list");
  const inSight = Math.floor(list.clientHeight / ROW);
  const by = { ArrowDown: 1, ArrowUp: -1, PageDown: inSight, PageUp: -inSight, Home: -Infinity, End: Infinity }[event.key];
  if (!by) return;
  event.preventDefault();
  const from = rows.find(isSelected)?.index ?? Math.ceil(list.scrollTop / ROW) - 1;
  const index = Math.max(0, Math.min(from + by, total - 1));
  list.scrollTop = Math.min(Math.max(list.scrollTop, (index + 1) * ROW - list.clientHeight), index * ROW);
  const row = rows.find((row) => row.index === index) ?? (await page(index, 1))[0];
  if (row) choose(row);
}

export function startList() {
  const update = poll(1000, refresh, "change");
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
