import type { EventLog } from "./event-log.ts";

/**
 * The same log, with its `onAppend` notifications throttled to one in each `pauseMs`. The readers
 * of a busy log then take a few large pages instead of many small ones.
 */
export function throttleNotifications(log: EventLog, pauseMs: number): EventLog {
  return {
    append: (...append) => log.append(...append),
    readStream: (stream, afterVersion) => log.readStream(stream, afterVersion),
    read: (options) => log.read(options),
    onAppend(listener): () => void {
      let timer: NodeJS.Timeout | undefined;
      const stopListening = log.onAppend(() => {
        timer ??= setTimeout(() => {
          timer = undefined;
          listener();
        }, pauseMs);
      });
      return () => {
        stopListening();
        clearTimeout(timer);
      };
    },
  };
}
