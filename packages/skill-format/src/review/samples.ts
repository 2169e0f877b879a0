const PLACEHOLDER = /example|sample|your|placeholder|redacted|changeme|dummy|x{6}|0{8}/i;

/** How the keys start that their issuers print in their own manuals, or ship in an emulator. */
const PUBLISHED =
  /^(?:gh[pousr]_16C7e42F292c|ghr_1B4a2e778383|Eby8vdM02xNOcqFl|C2y6yDjf5\/R\+ob0N)/;

const SAMPLE_WORDS =
  /(?<![a-z])(?:test|fake|demo|mock)(?![a-z])|passw|abc123|123456|abcdef|a1b2c3/i;
/** A publishable key, and a blockchain address. */
const PUBLIC = /^pk_|^0x[0-9a-f]{40}$/i;
const WHOLE_JWT = /^eyJ[\w-]+\.([\w-]+)\.[\w-]{40,}/;

/** Whether a person typed the value, even if it has the very form of an issuer's key. */
export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value) || PUBLISHED.test(value) || isMostlyCounting(value);
}

/** Weaker signs of a sample, used only for values without a known issuer's prefix such as `ghp_`. */
export function isLikelySample(value: string): boolean {
  if (value.startsWith("eyJ")) {
    const claims = WHOLE_JWT.exec(value)?.[1];
    return claims === undefined || /John Doe|-demo"|"1234567890"/.test(decoded(claims));
  }
  // Manifests hold their passwords in base64.
  const text = decoded(value);
  return (
    PUBLIC.test(value) ||
    SAMPLE_WORDS.test(value) ||
    PLACEHOLDER.test(text) ||
    SAMPLE_WORDS.test(text)
  );
}

/** Names and words stay within one class of character for long; generated text keeps switching. */
export function looksRandom(value: string): boolean {
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  return /\d/.test(value) && runs.length >= value.length / 3 && new Set(value).size >= 10;
}

/** As in `1234567890abcdef` and `AbCdEfGh`. */
function isMostlyCounting(value: string): boolean {
  const codes = Buffer.from(value.toLowerCase());
  const steps = codes.filter((code, index) => code - 1 === codes[index - 1]);
  return steps.length > 0.6 * codes.length;
}

function decoded(base64: string): string {
  return Buffer.from(base64, "base64").toString("latin1");
}
