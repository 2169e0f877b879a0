import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { REVISION } from "../model/identity.ts";

const HUB = "https://huggingface.co";

export interface EncoderSettings {
  isOff: boolean;
  /** Where the model's files are, or will be. */
  folder: string;
  /** Whether missing files are fetched. Only `encoder pull` writes to a folder that the user names. */
  mayDownload: boolean;
  /** Skillplane's part of the user's cache folder. */
  cacheFolder: string;
  hub: Hub;
}

export interface Hub {
  endpoint: string;
  isOffline: boolean;
}

/** A variable that is set to nothing counts as unset. */
export function encoderSettings(env: NodeJS.ProcessEnv): EncoderSettings {
  const choice = env.SKILLPLANE_ENCODER;
  const isOff = choice?.toLowerCase() === "off";
  const named = choice && !isOff ? resolve(choice) : undefined;
  const cacheFolder = join(userCacheFolder(env), "skillplane");
  return {
    isOff,
    folder: named ?? join(cacheFolder, "encoder", REVISION),
    mayDownload: named === undefined,
    cacheFolder,
    hub: {
      endpoint: (env.HF_ENDPOINT || HUB).replace(/\/+$/, ""),
      isOffline: /^(1|on|yes|true)$/i.test(env.HF_HUB_OFFLINE ?? ""),
    },
  };
}

function userCacheFolder({ XDG_CACHE_HOME, LOCALAPPDATA }: NodeJS.ProcessEnv): string {
  // The XDG specification has a relative path ignored.
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return XDG_CACHE_HOME;
  if (process.platform === "win32" && LOCALAPPDATA) return LOCALAPPDATA;
  return join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
}
