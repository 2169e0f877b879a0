import { BackupTables } from "@skillplane/event-store";
import { migrations } from "./migrations.ts";

export const selectionRows = new BackupTables("selection", migrations, [
  {
    name: "selection.sessions",
    columns: ["tenant", "id", "settings", "turn", "recent_turns", "updated_at"],
    order: ["tenant", "id"],
  },
  {
    name: "selection.records",
    columns: ["id", "tenant", "session", "time", "record", "outcome", "misses"],
    order: ["tenant", "number"],
  },
  {
    name: "store.selection_counts",
    columns: [
      "tenant",
      "name",
      "number",
      "selections",
      "offers",
      "loads",
      "misses",
      "last_selected_at",
    ],
    order: ["tenant", "name", "number"],
  },
]);
