import { writeFileSync } from "node:fs";
import { GRAPH_FILE } from "../model/model.ts";
import { buildGraph } from "./modern-bert.ts";

writeFileSync(GRAPH_FILE, buildGraph());
