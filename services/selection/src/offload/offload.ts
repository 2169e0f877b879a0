import { offloadTo } from "@skillplane/service-kit";
import type * as tasks from "./tasks.ts";

export const offload = offloadTo<typeof tasks>("selection-tasks");
