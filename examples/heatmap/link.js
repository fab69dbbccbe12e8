// The part of an ogkernel plugin that is the same for all: go-plugin's handshake and
// health service, and calls to the Kernel service through the Link stream.
"use strict";
const grpc = require("@grpc/grpc-js");
const loader = require("@grpc/proto-loader");
const path = require("node:path");

const PROTOCOL = 1;

// A health check's reply is one field: status (1) = SERVING (1).
const health = {
  Check: {
    path: "/grpc.health.v1.Health/Check",
    requestDeserialize: (bytes) => bytes,
    responseSerialize: () => Buffer.from([0x08, 0x01]),
  },
};

// serve runs a plugin. makePlugin is given the kernel, an object with an async function for
// each method of the Kernel service, and returns async functions for those of the Plugin service.
function serve(protoFile, makePlugin) {
  const contract = loader.loadSync(protoFile, { longs: Number, enums: String, defaults: true });
  const waiting = new Map();
  let link;
  let lastId = 0;
  let linked;
  const ready = new Promise((resolve) => (linked = resolve));

  const kernel = {};
  for (const [method, codec] of Object.entries(contract["ogkernel.v1.Kernel"])) {
    kernel[method] = async (request = {}) => {
      await ready;
      const id = ++lastId;
      const reply = await new Promise((resolve) => {
        waiting.set(id, resolve);
        link.write({ id, method, message: codec.requestSerialize(request) });
      });
      if (reply.faults.length > 0) throw new Error(reply.faults[0].message);
      return codec.responseDeserialize(reply.message);
    };
  }

  const handlers = {
    Link(stream) {
      link = stream;
      stream.on("data", (reply) => {
        waiting.get(reply.id)?.(reply);
        waiting.delete(reply.id);
      });
      for (const event of ["end", "cancelled", "error"]) stream.on(event, () => process.exit(0));
      linked();
    },
  };
  for (const [method, handle] of Object.entries(makePlugin(kernel))) {
    handlers[method] = (call, answer) =>
      handle(call.request).then((reply) => answer(null, reply ?? {}), (error) => answer({ details: error.message }));
  }

  const server = new grpc.Server();
  server.addService(contract["ogkernel.v1.Plugin"], handlers);
  server.addService(health, { Check: (_, answer) => answer(null, {}) });
  process.on("SIGINT", () => {}); // Ctrl-C is the kernel's to handle: it will call Stop
  const socket = path.join(process.env.PLUGIN_UNIX_SOCKET_DIR, "plugin");
  server.bindAsync(`unix://${socket}`, grpc.ServerCredentials.createInsecure(), (error) => {
    if (error) throw error;
    console.log(`1|${PROTOCOL}|unix|${socket}|grpc`);
  });
}

module.exports = { serve };
