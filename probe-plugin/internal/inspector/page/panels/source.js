// The open scene's file, as saving would write it.
/** @import { Panel } from "../types" */
import { app, probe } from "../app.js";
import { doc } from "../edit/document.js";
import { column, h, replace } from "../ui/dom.js";

const MAX_LINES = 2000; // round the selection

const page = column({ class: "source" });
let shown = "";

/** The entity whose table a line starts, if it starts one. @param {string} line */
const ownerOf = (line) =>
  line
    .match(/^\s*\[+(?:entities\.(?:"([^"]*)"|([\w-]+)))?/)
    ?.slice(1)
    .join("");

/** @type {Panel} */
export const source = {
  title: "File",
  only: "edit",
  parts: [page],
  async refresh() {
    const wanted = JSON.stringify([app.scene.revision, doc.chosen]);
    if (wanted === shown) return;
    const text = (await probe.call("scene.text")) ?? "";
    shown = wanted;
    let owner = "";
    const lines = text.split(/\r?\n/).map((line, i) => {
      owner = ownerOf(line) ?? owner;
      return { line, number: i + 1, chosen: owner !== "" && owner === doc.chosen.at(-1) };
    });
    const start = Math.max(0, lines.findIndex(({ chosen }) => chosen) - MAX_LINES / 2);
    const rows = lines.slice(start, start + MAX_LINES).map(({ line, number, chosen }) => {
      const kind = /^\s*#/.test(line) ? "dim" : /^\s*\[/.test(line) ? "accent" : "";
      return h("div", { class: chosen && "chosen" }, h("small", {}, number), h("span", { class: kind }, line));
    });
    replace(page, rows);
    page.querySelector(".chosen")?.scrollIntoView({ block: "start" });
  },
};
