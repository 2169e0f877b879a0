import { pullModel } from "../files/pull.ts";
import { encoderSettings } from "../files/settings.ts";

let pulled: Promise<string> | undefined;

/** A value for SKILLPLANE_ENCODER. The first call on a machine downloads into the user's cache. */
export function modelFolder() {
  const { folder, hub } = encoderSettings({ ...process.env, SKILLPLANE_ENCODER: "" });
  pulled ??= pullModel({ folder, hub }).then(() => folder);
  return pulled;
}
