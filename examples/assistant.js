// One turn of an assistant: select skills over NATS, build the prompt, and record the run.
//
//   NATS_URL=nats://127.0.0.1:4222 SKILLPLANE_TOKEN=… node examples/assistant.js "the message"
//
// The token needs the runtime scope. Set SKILLPLANE_TENANT unless its tenant is `default`.
import { connect } from "@nats-io/transport-node";
import { createNatsClient, skillTools } from "skillplane/client";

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
  const selection = await client.selectForTurn({ message, session });
  const { selected, prompt, shortlistPrompt, selectionId } = selection;
  const system = `You are a helpful assistant.\n\n${prompt}`;
  // The shortlist changes with each message, so it stays out of the system prompt, which is cached.
  const user = `${shortlistPrompt}${message}`;
  // With these the model loads a skill of the shortlist, and reads a skill's files.
  const tools = skillTools(client, { session });
  const [best] = selected;
  if (!best) return (await askModel(system, user, tools)).text;

  const { reply } = await client.execute(
    best.ref,
    { message },
    async (skill) => {
      const { text, usage } = await askModel(system, user, tools);
      skill.modelCalls.push(usage);
      return { reply: text };
    },
    { agent: "example-assistant", session, selectionId },
  );
  return reply;
}

/**
 * Put your provider's call here, and answer the model's tool calls with `tool.run(input)`.
 * This one shows what a model would be sent.
 * @param {string} system
 * @param {string} user
 * @param {import("skillplane/client").SkillTool[]} tools
 * @returns {Promise<{ text: string, usage: { model: string } }>}
 */
async function askModel(system, user, tools) {
  const names = tools.map(({ name }) => name).join(", ");
  return {
    text: `[tools]\n${names}\n[system]\n${system}\n[user]\n${user}`,
    usage: { model: "echo" },
  };
}
