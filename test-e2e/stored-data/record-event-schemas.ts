import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { breaks, declarations, FOLDER, fileOf, readRecorded, schemaOf } from "./event-schemas.ts";

const recorded = new Map(readRecorded().map(({ file, schema }) => [file, schema]));

for (const [type, { schemaVersion, data }] of Object.entries(declarations)) {
  const file = fileOf(type, schemaVersion);
  const [before, after] = [recorded.get(file), schemaOf(data)];
  if (isDeepStrictEqual(before, after)) continue;

  const broken = new Set(before ? breaks(before, after) : []);
  if (broken.size > 0) {
    console.error(
      `${type}: stored events may not fit ${[...broken].join(", ")}. Raise its schemaVersion ` +
        `to ${schemaVersion + 1}, and add upgrades[${schemaVersion}].`,
    );
    process.exitCode = 1;
  } else {
    writeFileSync(join(FOLDER, file), `${JSON.stringify(after, null, 2)}\n`);
    console.log(`Recorded ${file}`);
  }
}
