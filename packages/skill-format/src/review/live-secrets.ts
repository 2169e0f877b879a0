import { searchableText } from "../text.ts";
import { lineAt } from "./review.ts";
import { mayBeSample, secretsIn } from "./secrets.ts";

export interface LiveSecret {
  kind: string;
  /** To compare with others. It must reach no message. */
  value: string;
  /** Counted only on demand, since a file may hold thousands. */
  line(): number;
}

/** Every secret that the `secret` rule finds in a file. Its findings list only the first few. */
export function* liveSecretsIn(path: string, bytes: Uint8Array): Iterable<LiveSecret> {
  const text = searchableText(bytes);
  for (const secret of secretsIn(text)) {
    if (mayBeSample(path, text, secret)) continue;
    const { kind, start, end } = secret;
    yield { kind, value: text.slice(start, end), line: () => lineAt(text, start) };
  }
}
