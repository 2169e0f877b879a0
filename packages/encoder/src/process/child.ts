// The encoder's process. ONNX Runtime blocks its thread, and a fault in it ends the whole process.
import { type EmbeddingModel, loadModel, loadRuntime } from "../model/model.ts";
import { checkReferences } from "../model/references.ts";
import { toBytes } from "../model/vector.ts";
import type { ChildFault, ChildReply } from "./protocol.ts";

// Ctrl-C reaches the whole process group, and the parent has requests to finish first.
process.on("SIGINT", () => {});
// The channel closes however the parent ends.
process.on("disconnect", () => process.exit());

const model = await start(process.argv[2] ?? "");
if (model) {
  process.on("message", async (text: string) => {
    try {
      send({ type: "vector", bytes: toBytes(await model.encode(text)).toString("base64") });
    } catch (error) {
      fail("crashed", "it could not encode a text", error);
    }
  });
  send({ type: "ready" });
}

async function start(folder: string): Promise<EmbeddingModel | undefined> {
  let cause: ChildFault = "unsupported";
  try {
    await loadRuntime();
    cause = "crashed";
    const loaded = await loadModel(folder);
    cause = "unsupported";
    await checkReferences(loaded);
    return loaded;
  } catch (error) {
    fail(cause, "it could not start", error);
    return undefined;
  }
}

function fail(cause: ChildFault, what: string, error: unknown): void {
  const [why] = (error instanceof Error ? error.message : String(error)).split("\n");
  send({ type: "failed", cause, detail: `${what} (${why})` });
}

function send(reply: ChildReply): void {
  // Fails only when the parent has gone.
  process.send?.(reply, (error: Error | null) => error && process.exit());
}
