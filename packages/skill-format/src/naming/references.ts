import { type Naming, Problem, parseReference } from "@skillplane/contracts";

/** A reference's name, and what follows it. This also splits the older form `name:1.2`. */
const NAME_AND_VERSION = /^(.*?)(@.*|:v?\d+\.[^:]*)?$/s;

/** The name in a reference, or undefined if the reference cannot be read. */
export function nameIn(written: string): string | undefined {
  const reference = parseReference(written);
  return reference instanceof Problem ? undefined : reference.name;
}

/** Dependencies under the catalogue's names. Each keeps its version, range or label. */
export function resolveDependencies(
  dependsOn: readonly string[],
  naming: Naming | undefined,
): string[] {
  const references = new Map(Object.entries(naming?.references ?? {}));
  return dependsOn.map((written) => {
    const name = references.get(nameIn(written) ?? "");
    return name === undefined ? written : name + (NAME_AND_VERSION.exec(written)?.[2] ?? "");
  });
}
