// Which files may hold scenarios, going by their paths alone.

const DATA_FILE = /\.(?:json|jsonl|ndjson|ya?ml|csv|tsv)$/i;
const IN_EVALS = /^(?:tests?\/)?(?:evals?|evaluations?)\//i;
const IN_TESTS = /^tests?\//i;
const DIRECTLY_IN_EVALS = /^(?:tests?\/)?evals\/[^/]*$/i;

/** Such as `evals`, `eval_set`, `skill-tests`, `routing-eval` and `test-prompts`. */
const TEST_NAME =
  /^evals?$|\b(?:trigger(?:s|ing)?|activation|routing|skill|eval|test) (?:evals?|tests?|cases|queries|prompts|set)\b/;
const TRIGGER_WORD = /\b(?:trigger(?:s|ing)?|activation)\b/;
const ROUTING_WORD = /\brouting\b/;

/** Folders of tests' inputs and results. Their files may be stale, or broken on purpose. */
const SUPPORTING_FOLDER = /^(?:files|fixtures?|testdata|inputs?|outputs?|results?|reports?|runs)$/i;
const SUPPORTING_NAME =
  /(?:^|\b(?:triggers?|activation|routing|evals?|tests?) )(?:results?|reports?|summary|baselines?|config|template|log)(?: v?\d.*)?$|\b(?:results|schema)$/;

/** Whether a file is one that may hold scenarios. `path` starts in a skill's or a tree's folder. */
export function isScenarioFile({ path }: { path: string }): boolean {
  if (!DATA_FILE.test(path)) return false;
  if (IN_EVALS.test(path)) return true;
  if (isSupporting(path)) return false;
  const words = wordsOfName(path);
  // Beside `SKILL.md`, a plain `triggers.yaml` is as likely to configure the skill as to test it.
  if (!IN_TESTS.test(path)) return !path.includes("/") && TEST_NAME.test(words);
  return [TEST_NAME, TRIGGER_WORD, ROUTING_WORD].some((pattern) => pattern.test(words));
}

/** Whether a folder at the top of a skill or a tree is one in which scenario files are looked for. */
export function isTestFolder(name: string): boolean {
  return IN_EVALS.test(`${name}/`) || IN_TESTS.test(`${name}/`);
}

export function isInEvals(path: string): boolean {
  return IN_EVALS.test(path);
}

export function isDirectlyInEvals(path: string): boolean {
  return DIRECTLY_IN_EVALS.test(path);
}

export function isSupporting(path: string): boolean {
  const folders = path.split("/").slice(0, -1);
  return (
    folders.some((folder) => SUPPORTING_FOLDER.test(folder)) ||
    SUPPORTING_NAME.test(wordsOfName(path))
  );
}

/** Whether the file's name has a word such as "trigger", other than as part of the skill's name. */
export function isNamedForTriggers(path: string, skill = ""): boolean {
  return isNamedFor(TRIGGER_WORD, path, skill);
}

export function isNamedForRouting(path: string, skill = ""): boolean {
  return isNamedFor(ROUTING_WORD, path, skill);
}

function isNamedFor(word: RegExp, path: string, skill: string): boolean {
  return word.test(wordsOfName(path).replace(wordsOf(skill), "")) && !isSupporting(path);
}

/** Trigger tests in a form that no reader takes, such as `evals/triggers.md`. */
export function isInUnreadFormat(path: string, skill?: string): boolean {
  const isDocument = /\.(?:md|txt|toml|jsonc|json5|xlsx)$/i.test(path);
  return isDocument && isTestFolder(path.split("/")[0] ?? "") && isNamedForTriggers(path, skill);
}

function wordsOfName(path: string): string {
  return wordsOf(path.slice(path.lastIndexOf("/") + 1).replace(/\.[^.]*$/, ""));
}

function wordsOf(name: string): string {
  return name
    .replace(/(?<=[a-z])(?=[A-Z])|[-_.\s]+/g, " ")
    .trim()
    .toLowerCase();
}
