// What this service runs on a worker thread.
export { editSkill, identify, listZip } from "@skillplane/skill-format";
export { discoveryZipDigest, encodedArchive, encodedFiles } from "../exporting/archives.ts";
export { encodedPublish } from "../importing/publish-request.ts";
