// The files of the assets folder, each with its thumbnail, to be dragged into the scene or onto a field.
/** @import { Asset, Panel } from "../types" */
import { app, attempt, background } from "../app.js";
import { isPlaceable, openScene } from "../edit/commands.js";
import { picture } from "../edit/picture.js";
import { Probe } from "../probe.js";
import { column, empty, h, icon, png, replace } from "../ui/dom.js";
import { carry } from "../ui/drag.js";

const MAX_TILES = 500;
/** @type {Record<string, number>} */
const RANKS = { model: 1, scene: 2, map: 3, image: 4 };
/** @type {Record<string, (asset: Asset) => boolean>} */
const FILTERS = {
  Placeable: isPlaceable,
  "Scenes and prefabs": ({ kind }) => kind === "scene",
  Pictures: ({ kind }) => kind === "image",
  Models: ({ kind }) => kind === "model",
  Maps: ({ kind }) => kind === "map",
  Sounds: ({ kind }) => kind === "sound",
  "All files": () => true,
};

const probe = new Probe(); // its own, so that an edit need not wait for the thumbnails
/** @type {Asset[]} */
let files = [];
let listed = "";
/** By path and time; null where there is none. @type {Map<string, string | null>} */
const thumbnails = new Map();
/** The pictures in sight that have yet to get theirs. @type {Map<Element, Asset>} */
const wanted = new Map();
/** @type {WeakMap<Element, Asset>} */
const assetOf = new WeakMap();

const options = Object.keys(FILTERS).map((name) => h("option", {}, name));
const filter = h("select", { "aria-label": "Which files", onchange: draw }, options);
const search = h("input", { type: "search", placeholder: "Search files", "aria-label": "Search files", oninput: draw });
const tiles = column({ class: "tiles" });

/** @param {Asset} asset */
const keyOf = ({ path, modified }) => `${modified} ${path}`;

const fetchThumbnails = background(async () => {
  for (const [well, asset] of wanted) {
    if (!app.scene.editing || !picture.frame) return; // the view comes first
    if (!thumbnails.has(keyOf(asset))) {
      const made = await probe.call("scene.thumbnail", { path: asset.path });
      if (!made && !app.scene.editing) return;
      thumbnails.set(keyOf(asset), made && png(made.png));
    }
    const src = thumbnails.get(keyOf(asset));
    if (src) well.replaceChildren(h("img", { src, alt: "", draggable: "false" }));
    wanted.delete(well);
    sight.unobserve(well);
  }
});

const sight = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    const asset = assetOf.get(target);
    if (asset && isIntersecting) wanted.set(target, asset);
    else wanted.delete(target);
  }
  fetchThumbnails();
});

/** @param {Asset} asset */
function tile(asset) {
  const { path, kind } = asset;
  const well = h("div", { class: "well" }, icon(kind));
  if (isPlaceable(asset)) {
    assetOf.set(well, asset);
    sight.observe(well);
  }
  const attributes = {
    class: "tile",
    "data-asset": path,
    title: kind === "scene" ? `${path}\nDrag it into the view, or double-click to open it.` : path,
    onpointerdown: (/** @type {PointerEvent} */ down) =>
      down.button === 0 && carry(down, { asset }, well.cloneNode(true)),
    ondblclick: attempt(() => kind === "scene" && openScene(path)),
  };
  const folder = h("small", {}, path.replace(/\/?[^/]*$/, "") || "/");
  return h("div", attributes, well, h("span", {}, path.replace(/^.*\//, "")), folder);
}

/** Puts first what is most often placed. @param {Asset} asset */
const rank = ({ path, kind }) => (path.includes("prefab") ? 0 : (RANKS[kind] ?? Object.keys(RANKS).length + 1));

function draw() {
  const text = search.value.trim().toLowerCase();
  const matches = files.filter((asset) => FILTERS[filter.value](asset) && asset.path.toLowerCase().includes(text));
  matches.sort((a, b) => rank(a) - rank(b));
  sight.disconnect();
  wanted.clear();
  const more = matches.length > MAX_TILES && empty(`${matches.length - MAX_TILES} more: search to find them.`);
  replace(tiles, matches.length ? matches.slice(0, MAX_TILES).map(tile) : empty("No file matches."), more);
}

let readAt = "";

/** @type {Panel} */
export const assets = {
  title: "Assets",
  only: "edit",
  parts: [h("div", { class: "stack narrow" }, search, filter), tiles],
  async refresh() {
    const { assetChanges } = app.run;
    const moment = JSON.stringify([assetChanges, app.scene.unsaved, Math.floor(performance.now() / 10000)]);
    if (moment === readAt) return;
    files = await probe.do("scene.assets");
    readAt = moment;
    if (listed === JSON.stringify(files)) return fetchThumbnails();
    listed = JSON.stringify(files);
    draw();
  },
};
