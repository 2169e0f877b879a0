import { connect } from "@nats-io/transport-node";

// The least that a NATS service can do. A request's subject ends in the size of its reply.
const connection = await connect({ servers: process.argv[2] });
const filler = new Uint8Array(1 << 20).fill(32);
connection.subscribe("echo.*", {
  queue: "echo",
  callback: (_, message) => {
    message.respond(filler.subarray(0, Number(message.subject.slice("echo.".length))));
  },
});
await connection.flush();
process.send?.("ready");
