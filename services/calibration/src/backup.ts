import { BackupTables } from "@skillplane/event-store";
import { migrations } from "./migrations.ts";

export const calibrationRows = new BackupTables("calibration", migrations, [
  {
    name: "calibration.reports",
    columns: [
      "tenant",
      "id",
      "skill",
      "message",
      "should_select",
      "times",
      "reported_by",
      "reported_at",
      "sessions",
    ],
    order: ["tenant", "number"],
  },
  {
    name: "calibration.report_texts",
    columns: ["tenant", "id", "scenarios", "text", "stored_at"],
    order: ["tenant", "id"],
  },
]);
