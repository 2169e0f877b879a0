import { isLikelySample, isPlaceholder, looksRandom } from "./samples.ts";

export interface Secret {
  kind: string;
  start: number;
  end: number;
  /** True for a known prefix such as `ghp_`. False if guessed from a name such as `password`. */
  isIssued: boolean;
}

// Every repeat is bounded and follows a fixed prefix, which keeps each search linear.
// The group is the secret, and always ends the match.

const ISSUED: Record<string, RegExp> = {
  "a private key":
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[\s"'+]|\\[rn]|[\w-]{1,20}: [\w ,.-]{1,60}$){1,40}([A-Za-z0-9+/]{24,80}(?:(?:\s|\\[rn]){1,16}[A-Za-z0-9+/]{24,80}){0,3})/gm,
  "a Skillplane token": /(?<![A-Za-z0-9])(skp_[\w-]{43})/g,
  "an AWS access key": /\b((?:AKIA|ASIA)[A-Z0-9]{16})\b/g,
  "a GitHub token": /\b(gh[pousr]_[A-Za-z0-9]{36,255}|github_pat_\w{60,255})/g,
  "a GitLab token": /\b(glpat-[\w-]{20,255})/g,
  "a Slack token": /\b(xox[abeprs]-\d{1,20}-[A-Za-z0-9-]{10,255})/g,
  "a Slack webhook": /hooks\.slack\.com\/services\/(T\w{8,12}\/B\w{8,12}\/\w{24})/g,
  "a model provider's API key":
    /(?<![\w-])(sk-(?:ant|proj|svcacct|admin)-[\w-]{32,255}|sk-[A-Za-z0-9]{32,255})/g,
  "a Stripe key": /\b([sr]k_live_[A-Za-z0-9]{20,255})/g,
  "a Google API key": /\b(AIza[\w-]{35})/g,
  "an npm token": /\b(npm_[A-Za-z0-9]{36})\b/g,
  "a Hugging Face token": /\b(hf_[A-Za-z0-9]{34})\b/g,
};

/** These have no issuer's prefix, so the value must also look random. */
const GUESSED: Record<string, RegExp> = {
  "a password in a URL": /:\/\/[^\s:/@]{0,64}:([^\s:/@]{12,128})(?=@)/g,
  "a bearer token": /\bBearer ([\w.+/=-]{20,4096})/g,
  "a password or key":
    /(?:password|passwd|secret|token|(?:api|access|account|secret|private)[_-]?key)["']?[ \t]{0,8}[:=][ \t]{0,8}["']?(eyJ[\w.-]{13,4096}|[\w+/=!#%^~-]{16,255})/gi,
};

/** These all have one length, so a match is the whole key whatever follows it. */
const FIXED_LENGTH = /^(?:skp_|AKIA|ASIA|gh[pousr]_|AIza|npm_|hf_)/;
const ELLIPSIS = /^(?:\.\.\.|…|\*\*\*\*|•)/;
/** Tokens that mark a place in a list, or answer a challenge, and open nothing. */
const NOT_A_CREDENTIAL =
  /(?:page|next|continuation|pagination|cursor|sync|delta|skip|resume|idempotency|csrf|plain|encrypted|challenge|public)[_-]?token\W*$/i;

/** Where the text holds what looks like a credential, by kind and not by place. */
export function* secretsIn(text: string): Iterable<Secret> {
  const starts = new Set<number>();
  for (const [kind, pattern] of Object.entries({ ...ISSUED, ...GUESSED })) {
    for (const { 0: match, 1: value = "", index } of text.matchAll(pattern)) {
      const end = index + match.length;
      const start = end - value.length;
      const secret = { kind, start, end, isIssued: kind in ISSUED };
      if (starts.has(start) || !looksLive(text, secret)) continue;
      starts.add(start);
      yield secret;
    }
  }
}

function looksLive(text: string, secret: Secret): boolean {
  const { start, end, isIssued } = secret;
  const value = text.slice(start, end);
  if (isTruncated(text, secret) || isPlaceholder(value)) return false;
  if (isIssued) return true;
  const isCredential = !NOT_A_CREDENTIAL.test(text.slice(Math.max(0, start - 40), start));
  return isCredential && looksRandom(value) && !isLikelySample(value);
}

function isTruncated(text: string, { kind, start, end, isIssued }: Secret): boolean {
  const value = text.slice(start, end);
  if (isIssued && FIXED_LENGTH.test(value)) return false;
  const after = text.slice(end, end + 64);
  // A private key is cut off on a later line, or in the middle of a short one.
  const rest = kind === "a private key" ? after.replace(/^(?:[\s\w+/]|\\[rn])*/, "") : after;
  return value.includes("...") || ELLIPSIS.test(rest);
}

/**
 * Whether a guessed secret in documentation is probably a sample. Manuals show whole payloads and
 * signed links, whose tokens look like live ones and are far more common.
 */
export function mayBeSample(path: string, text: string, { start, isIssued }: Secret): boolean {
  if (isIssued || !/\.(?:mdx?|markdown|rst)$/i.test(path)) return false;
  const before = text.slice(Math.max(0, start - 1000), start);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const isPayloadField = before.includes("{") && /(?:[Tt]oken|[Ss]ecret)": ?"$/.test(line);
  const isCalledSample = /\be\.g\.|\b(?:example|sample)\b(?![.-]\w)/i.test(line);
  return isPayloadField || isCalledSample || /[?&]token=$/.test(line);
}

export function maskSecrets(text: string): string {
  let masked = text;
  for (const { start, end } of secretsIn(text)) {
    masked = masked.slice(0, start) + "*".repeat(end - start) + masked.slice(end);
  }
  return masked;
}

export function hasSecret(text: string): boolean {
  const [first] = secretsIn(text);
  return first !== undefined;
}
