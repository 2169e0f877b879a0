// Writes to the data folder in its argument until it is killed, printing each acknowledged id.
import { randomBytes } from "node:crypto";
import { openStore } from "../store.ts";
import { newEvent, times, uniqueName } from "./fixtures.ts";

const store = await openStore({ dataDir: process.argv[2] }, console);

times(8, async () => {
  const stream = `written/${uniqueName()}`;
  for (let version = 0; ; version += 2) {
    const [digest] = await store.blobs.put("acme", [randomBytes(20_000)]);
    const events = await store.log.append(stream, version, [newEvent(digest), newEvent(digest)]);
    console.log(events[1].id);
  }
});
