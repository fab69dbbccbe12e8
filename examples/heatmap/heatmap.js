// An ogkernel plugin that writes heatmap.svg and heatmap.json: where an entity went.
//
//   [plugins.heatmap]
//   command = "node"
//   args = ["heatmap/heatmap.js", "heatmap/plugin.proto"]
//
// It holds the run every few ticks to look, so the map is the same however fast the run is.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const { serve } = require("./link.js");

const protoFile = process.argv[2] ?? path.join(__dirname, "../../plugins/wire/plugin.proto");

serve(protoFile, (kernel) => {
  const config = { entity: "player", cell: 1, every: 4 };
  const visits = new Map(); // "column,row" to the number of looks
  let out;

  async function follow() {
    for (;;) {
      const { tick, ended } = await kernel.Await();
      const world = JSON.parse((await kernel.View({ json: true })).data);
      const at = world.entities.find((e) => e.name === config.entity)?.components["og.Transform"]?.position;
      if (at) {
        const cell = `${Math.floor(at[0] / config.cell)},${Math.floor(at[1] / config.cell)}`;
        visits.set(cell, (visits.get(cell) ?? 0) + 1);
      }
      await kernel.Hold(ended ? {} : { tick: tick + config.every });
      if (ended) return;
    }
  }

  return {
    Describe: async () => ({
      name: "heatmap",
      version: "1.0.0",
      roles: ["ROLE_CONTROL", "ROLE_PRESENT"],
      components: ["og.Name", "og.Transform"],
      config: [
        { name: "entity", type: "string", doc: "The name of the entity to follow." },
        { name: "cell", type: "number", doc: "The side of a cell, in world units." },
        { name: "every", type: "integer", doc: "The ticks between two looks." },
      ],
    }),

    async Start(request) {
      Object.assign(config, JSON.parse(request.config));
      if (!(config.cell > 0 && config.every > 0)) throw new Error("cell and every must be more than 0");
      out = request.settings.out;
      await kernel.Hold({ tick: 0 });
      follow().catch((error) => console.error(`[DEBUG] no longer following: ${error.message}`));
    },

    // After a restore or a seek, the hold may lie far ahead: look again from here.
    Present: async (batch) => void (batch.jumped && kernel.Hold({ tick: 0 })),

    async Stop() {
      const cells = [...visits].map(([cell, looks]) => [...cell.split(",").map(Number), looks]);
      const files = { "heatmap.json": JSON.stringify({ cell: config.cell, cells }) + "\n", "heatmap.svg": picture(cells) };
      fs.mkdirSync(out, { recursive: true });
      const outputs = Object.entries(files).map(([name, text]) => {
        const file = path.join(out, name);
        fs.writeFileSync(`${file}.partial`, text);
        fs.renameSync(`${file}.partial`, file);
        return file;
      });
      return { summary: Buffer.from(JSON.stringify({ outputs })) };
    },
  };
});

// picture draws [column, row, looks] cells, from deep red for a glance to pale yellow for the most.
function picture(cells) {
  const most = (i, sign) => sign * cells.reduce((m, c) => Math.max(m, sign * c[i]), cells.length ? -Infinity : 0);
  const [left, top, hottest] = [most(0, -1) - 1, most(1, 1) + 1, most(2, 1)];
  const [width, height] = [most(0, 1) - left + 2, top - most(1, -1) + 2];
  const squares = cells.map(([x, y, looks]) => {
    const heat = Math.log1p(looks) / Math.log1p(hottest);
    return `<rect x="${x - left}" y="${top - y}" width="1" height="1" fill="hsl(${Math.round(55 * heat)}, 95%, ${Math.round(35 + 45 * heat)}%)"/>`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="960" height="${Math.round((960 * height) / width)}" shape-rendering="crispEdges">`,
    `<rect width="${width}" height="${height}" fill="#14161f"/>`,
    ...squares,
    "</svg>\n",
  ].join("\n");
}
