export type Settings = Record<string, unknown>;

export interface Format {
  name: string;
  /** Throws an error whose message says where the text goes wrong, and quotes none of it. */
  parse(text: string): unknown;
  /** The text, changed no more than it must be to hold `wanted`. */
  patch(text: string, wanted: Settings): string;
}
