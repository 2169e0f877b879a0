import { Problem } from "@skillplane/contracts";

// NATS drops a connection whose protocol line passes 4 KiB, and a character takes up to 3 bytes.
const maxSubjectLength = 1024;
const literalSubject = /^[^\s.*>]+(?:\.[^\s.*>]+)*$/;

export function isSubject(subject: string): boolean {
  return subject.length <= maxSubjectLength && literalSubject.test(subject);
}

export function checkSubject(subject: string): void {
  if (isSubject(subject)) return;
  throw new Problem(
    "invalid_input",
    `${JSON.stringify(subject.slice(0, 100))} is not a bus subject. Use up to ` +
      `${maxSubjectLength} characters in parts joined by dots, without spaces, "*" or ">".`,
  );
}

/** `*` stands for one part of the subject, and a final `>` for one or more. */
export function matches(pattern: readonly string[], subject: readonly string[]): boolean {
  const isOpenEnded = pattern.at(-1) === ">";
  if (isOpenEnded ? subject.length < pattern.length : subject.length !== pattern.length) {
    return false;
  }
  return pattern.every((part, index) => part === "*" || part === ">" || part === subject[index]);
}
