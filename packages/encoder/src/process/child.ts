// The encoder's process. ONNX Runtime blocks its thread, and a fault in it ends the whole process.
import { loadModel, loadRuntime, type Model } from "../model/model.ts";
import { checkReferences } from "../model/references.ts";
import { toBytes } from "../model/vector.ts";
import type { Reply } from "./protocol.ts";

// A terminal or a supervisor signals the whole group, and the parent has requests to finish first.
process.on("SIGINT", () => {}).on("SIGTERM", () => {});
// The channel closes however the parent ends.
process.on("disconnect", () => process.exit());

const model = await start(process.argv[2] ?? "");
if (model) {
  process.on("message", async (text: string) => {
    send({ type: "vector", bytes: toBytes(await model.encode(text)).toString("base64") });
  });
  send({ type: "ready" });
}

async function start(folder: string): Promise<Model | undefined> {
  let cause: "unsupported" | "crashed" = "unsupported";
  try {
    await loadRuntime();
    cause = "crashed";
    const loaded = await loadModel(folder);
    cause = "unsupported";
    await checkReferences(loaded);
    return loaded;
  } catch (error) {
    const [detail = ""] = (error instanceof Error ? error.message : String(error)).split("\n");
    send({ type: "failed", cause, detail });
    return undefined;
  }
}

function send(reply: Reply): void {
  // Fails only when the parent has gone.
  process.send?.(reply, (error: Error | null) => error && process.exit());
}
