import {
  describeStatus,
  Encoder,
  encoderSettings,
  FolderVectorStore,
  VectorCache,
} from "@skillplane/encoder";
import { count } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";

/** The tenant to name where there is no server. */
export const LOCAL_TENANT = "local";

export interface LocalEncoder {
  /** Its process starts at the first call that needs it, or earlier with `start()`. */
  encoder: Encoder;
  /** In the user's cache folder. */
  vectors: VectorCache;
}

export interface LocalEncoderOptions {
  /** With false, a model that has not been fetched counts as unavailable. */
  mayDownload?: boolean;
  /** With false, nothing is written to stderr. */
  showsProgress?: boolean;
}

/**
 * Gives a command the encoder that the environment names, and closes it when the work ends. Calls
 * that are still under way then reject, after storing what they had encoded. Print the result
 * afterwards, since a terminal shows the progress until then.
 */
export function withLocalEncoder<T>(
  work: (local: LocalEncoder) => Promise<T>,
  { mayDownload = true, showsProgress = true }: LocalEncoderOptions = {},
): Promise<T> {
  const settings = encoderSettings(process.env);
  settings.mayDownload &&= mayDownload;

  async function run(show: (status: string) => void): Promise<T> {
    let encoded = 0;
    const encoder = new Encoder(settings, {
      onEncoded: () => {
        const left = vectors.pending > 1 ? `, with about ${vectors.pending} to go` : "";
        show(`Encoded ${count(++encoded, "text")}${left}`);
      },
    });
    const vectors = new VectorCache(encoder, new FolderVectorStore(settings.cacheFolder));
    encoder.onChange((status) => {
      if (status.state === "fetching") show(describeStatus(status));
    });
    try {
      return await work({ encoder, vectors });
    } finally {
      await encoder.close();
    }
  }

  return showsProgress ? withProgress(run) : run(() => {});
}
