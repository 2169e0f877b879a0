// What this service runs on a worker thread.
export { editSkill, identify } from "@skillplane/skill-format";
export { discoveryZipDigest, encodedArchive, encodedFiles } from "../exporting/archives.ts";
