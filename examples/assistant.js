// One turn of an assistant: select skills over NATS, build the prompt, and record the run.
//
//   NATS_URL=nats://127.0.0.1:4222 SKILLPLANE_TOKEN=… node examples/assistant.js "the message"
//
// The token needs the runtime scope. Set SKILLPLANE_TENANT unless its tenant is `default`.
import { connect } from "@nats-io/transport-node";
import { createNatsClient } from "skillplane/client";

const { NATS_URL, SKILLPLANE_TOKEN: token, SKILLPLANE_TENANT: tenant } = process.env;
const [message, session = crypto.randomUUID()] = process.argv.slice(2);
if (!token || !message) {
  console.error("Usage: SKILLPLANE_TOKEN=… node examples/assistant.js MESSAGE [SESSION]");
  process.exit(2);
}

const connection = await connect({ servers: NATS_URL });
try {
  console.log(await answer(createNatsClient({ connection, token, tenant })));
} finally {
  await connection.close();
}

/**
 * @param {import("skillplane/client").Client} client
 * @returns {Promise<string>}
 */
async function answer(client) {
  const { selected, prompt, selectionId } = await client.selectForTurn({ message, session });
  const system = `You are a helpful assistant.\n\n${prompt}`;
  const [best] = selected;
  if (!best) return (await askModel(system)).text;

  const { reply } = await client.execute(
    best.ref,
    { message },
    async (skill) => {
      const { text, usage } = await askModel(system);
      skill.modelCalls.push(usage);
      return { reply: text };
    },
    { agent: "example-assistant", session, selectionId },
  );
  return reply;
}

/**
 * Put your provider's call here. This one shows what a model would be sent.
 * @param {string} system
 * @returns {Promise<{ text: string, usage: { model: string } }>}
 */
async function askModel(system) {
  return { text: `[system]\n${system}\n[user]\n${message}`, usage: { model: "echo" } };
}
