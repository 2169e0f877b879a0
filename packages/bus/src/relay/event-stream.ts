import {
  JetStreamApiCodes,
  JetStreamApiError,
  type JetStreamManager,
  RetentionPolicy,
  StorageType,
  type StreamInfo,
} from "@nats-io/jetstream";

export const eventStream = "SKILLPLANE_EVENTS";

/** Creates the stream if it is missing, and otherwise leaves an operator's settings alone. */
export async function ensureStream({ streams }: JetStreamManager): Promise<StreamInfo> {
  try {
    return await streams.info(eventStream);
  } catch (error) {
    const isMissing =
      error instanceof JetStreamApiError && error.code === JetStreamApiCodes.StreamNotFound;
    if (!isMissing) throw error;
    return streams.add({
      name: eventStream,
      description: "Skillplane's events as CloudEvents, refilled from the log if lost",
      subjects: ["skillplane.*.events.*"],
      storage: StorageType.File,
    });
  }
}

/** Whether an operator has told the stream to let old messages go. */
export function dropsOldMessages({ config }: StreamInfo): boolean {
  const limits = [config.max_age, config.max_bytes, config.max_msgs, config.max_msgs_per_subject];
  return config.retention !== RetentionPolicy.Limits || limits.some((limit) => limit > 0);
}
