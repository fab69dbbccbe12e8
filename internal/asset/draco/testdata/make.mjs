// Writes the fixtures: our own shapes, compressed by the npm package draco3d, and what its decoder makes of them.
//   node make.mjs [SEGMENTS] [all]
import fs from "node:fs";
import draco3d from "draco3d";

const n = Number(process.argv[2] ?? 6);
const encoding = await draco3d.createEncoderModule({});
const decoding = await draco3d.createDecoderModule({});

// A torus has a handle and seams. With holes it also has boundaries and a second part, and its normals are creased.
function torus(holes) {
  const mesh = { POSITION: [], NORMAL: [], TEX_COORD: [], GENERIC: [], indices: [] };
  for (let i = 0; i <= n; i++) {
    for (let k = 0; k <= n; k++) {
      const a = (2 * Math.PI * (i % n)) / n, b = (2 * Math.PI * (k % n)) / n, r = 2 + Math.cos(b);
      mesh.POSITION.push(r * Math.cos(a), Math.sin(b) + 0.3 * Math.sin(2 * a), r * Math.sin(a));
      mesh.NORMAL.push(Math.cos(b) * Math.cos(a), Math.sin(b), Math.cos(b) * Math.sin(a));
      if (holes && k == n) mesh.NORMAL.splice(-3, 3, 0, -1, 0);
      mesh.TEX_COORD.push(i / n, k / n);
      mesh.GENERIC.push(i % n, 200 - (k % n));
      const at = i * (n + 1) + k;
      const cut = holes && (i == 1 || i == 3 || (i > 3 && (i * 7 + k * 3) % 11 == 0));
      if (i < n && k < n && !cut) mesh.indices.push(at, at + 1, at + n + 1, at + 1, at + n + 2, at + n + 1);
    }
  }
  return mesh;
}

function write(name, source, { speed, sequential, bare, floats }) {
  const mesh = new encoding.Mesh(), builder = new encoding.MeshBuilder(), count = source.POSITION.length / 3;
  builder.AddFacesToMesh(mesh, source.indices.length / 3, new Uint32Array(source.indices));
  for (const kind of bare ? ["POSITION"] : ["POSITION", "NORMAL", "TEX_COORD"]) {
    builder.AddFloatAttribute(mesh, encoding[kind], count, source[kind].length / count, new Float32Array(source[kind]));
  }
  if (!bare) builder.AddUInt8Attribute(mesh, encoding.GENERIC, count, 2, new Uint8Array(source.GENERIC));
  const note = new encoding.Metadata();
  new encoding.MetadataBuilder().AddStringEntry(note, "name", name);
  builder.AddMetadata(mesh, note);

  const encoder = new encoding.Encoder(), out = new encoding.DracoInt8Array();
  encoder.SetSpeedOptions(speed, speed);
  encoder.SetEncodingMethod(sequential ? encoding.MESH_SEQUENTIAL_ENCODING : encoding.MESH_EDGEBREAKER_ENCODING);
  for (const [kind, bits] of floats ? [] : [["POSITION", 14], ["NORMAL", 10], ["TEX_COORD", 12]]) {
    encoder.SetAttributeQuantization(encoding[kind], bits);
  }
  const bytes = Int8Array.from({ length: encoder.EncodeMeshToDracoBuffer(mesh, out) }, (_, i) => out.GetValue(i));
  fs.writeFileSync(name + ".drc", bytes);

  const decoder = new decoding.Decoder(), decoded = new decoding.Mesh(), face = new decoding.DracoInt32Array();
  decoder.DecodeArrayToMesh(bytes, bytes.length, decoded);
  const want = { Indices: [], Attributes: {} };
  for (let f = 0; f < decoded.num_faces(); f++) {
    decoder.GetFaceFromMesh(decoded, f, face);
    want.Indices.push(face.GetValue(0), face.GetValue(1), face.GetValue(2));
  }
  for (let id = 0; id < decoded.num_attributes(); id++) {
    const values = new decoding.DracoFloat32Array();
    decoder.GetAttributeFloatForAllPoints(decoded, decoder.GetAttributeByUniqueId(decoded, id), values);
    want.Attributes[id] = Array.from({ length: values.size() }, (_, i) => Number(values.GetValue(i).toFixed(5)));
  }
  fs.writeFileSync(name + ".json", JSON.stringify(want) + "\n");
}

write("closed-best", torus(false), { speed: 0 });
write("holes-best", torus(true), { speed: 1 });
write("holes-usual", torus(true), { speed: 3 });
write("closed-fast", torus(false), { speed: 8 });
write("positions", torus(false), { speed: 5, bare: true });
write("sequential", torus(true), { speed: 5, sequential: true });
write("floats", torus(true), { speed: 5, floats: true });
for (let speed = 0; process.argv[3] == "all" && speed <= 10; speed++) {
  for (const options of [{}, { bare: true }, { sequential: true }]) {
    for (const holes of [false, true]) write(`${n}-${speed}-${Object.keys(options)}-${holes}`, torus(holes), { speed, ...options });
  }
}
