import { deserialize } from "node:v8";
import { type MessagePort, parentPort } from "node:worker_threads";
import { isProblem } from "@skillplane/contracts";
import { type Answer, type Job, post } from "./protocol.ts";

const port = parentPort as MessagePort;

async function answer({ module, name, args }: Job): Promise<Answer> {
  try {
    const tasks = await import(module);
    return { result: await tasks[name](...args) };
  } catch (error) {
    return isProblem(error) ? { refusal: error.toJSON() } : { fault: error };
  }
}

port.on("message", async (message: Uint8Array) => post(port, await answer(deserialize(message))));
