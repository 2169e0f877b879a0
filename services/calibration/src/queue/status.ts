import { type Handlers, type Platform, tlsFiles } from "@skillplane/service-kit";

export function queueHandlers({ config }: Platform): Handlers<"getJobQueue"> {
  return {
    getJobQueue: async () => {
      if (!config.REDIS_URL) return {};
      const { readInfo } = await import("./redis-info.ts");
      const info = await readInfo(config.REDIS_URL, tlsFiles(config, "REDIS"));
      const evictionPolicy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1] ?? "unknown";
      return { redis: { evictionPolicy, isAppendOnly: /^aof_enabled:1/m.test(info) } };
    },
  };
}
