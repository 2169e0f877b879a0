import { ensureBuilt } from "./checkout/freshness.js";

await ensureBuilt({ force: true });
