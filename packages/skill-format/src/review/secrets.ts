export interface Secret {
  kind: string;
  start: number;
  end: number;
}

// Every repeat is bounded and follows a fixed prefix, which keeps each search linear.
// The group is the secret, and always ends the match.

const ISSUED: Record<string, RegExp> = {
  "a private key":
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[\s"'+]|\\[rn]|[\w-]{1,20}: [\w ,.-]{1,60}$){1,40}([A-Za-z0-9+/]{24,80})/gm,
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
  "a bearer token": /\bBearer ([\w.+/=-]{20,255})/g,
  "a password or key":
    /(?:password|passwd|secret|token|(?:api|access|account|secret|private)[_-]?key)["']?[ \t]{0,8}[:=][ \t]{0,8}["']?([\w+/=!#%^~-]{16,255})/gi,
};

const PLACEHOLDER = /example|sample|your|placeholder|redacted|changeme|dummy|x{6}|0{8}/i;

/** Where the text holds what looks like a credential, by kind and not by place. */
export function* secretsIn(text: string): Iterable<Secret> {
  const starts = new Set<number>();
  for (const [kind, pattern] of Object.entries({ ...ISSUED, ...GUESSED })) {
    for (const { 0: match, 1: value = "", index } of text.matchAll(pattern)) {
      const end = index + match.length;
      const start = end - value.length;
      if (starts.has(start) || PLACEHOLDER.test(value)) continue;
      if (kind in GUESSED && !looksRandom(value)) continue;
      starts.add(start);
      yield { kind, start, end };
    }
  }
}

export function maskSecrets(text: string): string {
  let masked = text;
  for (const { start, end } of secretsIn(text)) {
    masked = masked.slice(0, start) + "*".repeat(end - start) + masked.slice(end);
  }
  return masked;
}

/** Names and words stay within one class of character for long; generated text keeps switching. */
function looksRandom(value: string): boolean {
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  return /\d/.test(value) && runs.length >= value.length / 3 && new Set(value).size >= 10;
}
