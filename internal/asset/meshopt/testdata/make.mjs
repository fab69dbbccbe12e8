// Writes views.json: our own numbers, compressed by the npm package meshoptimizer, and what its decoder makes of them.
//   node make.mjs [COUNT]
import fs from "node:fs";
import { MeshoptEncoder as encoder, MeshoptDecoder as decoder } from "meshoptimizer";

await Promise.all([encoder.ready, decoder.ready]);
const n = Number(process.argv[2] ?? 40), views = [];
const bytes = (a) => new Uint8Array(a.buffer), text = (a) => Buffer.from(a).toString("base64");
const list = (Type, count, at) => Type.from({ length: count }, (_, i) => at(i));

function add(data, Stride, Mode, Filter = "NONE", version = 0) {
  const Count = data.length / Stride, plain = new Uint8Array(data.length);
  const packed = version ? encoder.encodeVertexBufferLevel(data, Count, Stride, 3, 1) : encoder.encodeGltfBuffer(data, Count, Stride, Mode, 0);
  decoder.decodeGltfBuffer(plain, Count, Stride, packed, Mode, Filter);
  views.push({ Count, Stride, Mode, Filter, Packed: text(packed), Plain: text(plain) });
}

// Over 256 elements make several blocks. The channels suit byte, short and XOR differences.
const mixed = list(Uint32Array, 4 * 7 * n, (i) => [i >> 5, (i * 75) % 65536, ((i * 2654435761) & 0xff) << 13, 7][i % 4]);
const units = list(Float32Array, 4 * n, (i) => Math.sin(i * i));
for (let i = 0; i < n; i++) {
  const v = units.subarray(4 * i, 4 * i + 4), length = Math.hypot(...v);
  v.set(v.map((x) => x / length));
}
for (const version of [0, 1]) add(bytes(mixed), 16, "ATTRIBUTES", "NONE", version);
add(encoder.encodeFilterOct(units, n, 4, 8), 4, "ATTRIBUTES", "OCTAHEDRAL");
add(encoder.encodeFilterOct(units, n, 8, 12), 8, "ATTRIBUTES", "OCTAHEDRAL", 1);
add(encoder.encodeFilterQuat(units, n, 8, 12), 8, "ATTRIBUTES", "QUATERNION");
add(encoder.encodeFilterExp(units, n, 16, 15), 16, "ATTRIBUTES", "EXPONENTIAL", 1);
add(encoder.encodeFilterColor(units.map(Math.abs), n, 4, 8), 4, "ATTRIBUTES", "COLOR", 1);
add(encoder.encodeFilterColor(units.map(Math.abs), n, 8, 11), 8, "ATTRIBUTES", "COLOR", 1);

// A grid, twice, and then triangles with nothing in common.
const grid = Array.from({ length: n }, (_, i) => [i, i + 1, i + 6, i + 1, i + 7, i + 6]).flat();
const ordered = Uint32Array.from(grid);
encoder.reorderMesh(ordered, true, true);
const indices = [...ordered, ...ordered, ...grid, ...list(Array, 3 * n, (i) => (i * i * 31) % 997)];
for (const mode of ["TRIANGLES", "INDICES"]) {
  add(bytes(Uint16Array.from(indices)), 2, mode);
  add(bytes(Uint32Array.from(indices.slice(-6 * n), (i) => i * 70)), 4, mode);
}
fs.writeFileSync("views.json", "[\n" + views.map((v) => JSON.stringify(v)).join(",\n") + "\n]\n");
