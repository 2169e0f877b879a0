/**
 * The arguments of `skillplane sync` for the action's inputs, or what is wrong with those. The
 * runner does not enforce `required`, and passes a secret that is not set as empty text.
 * @param {NodeJS.ProcessEnv} env
 * @returns {string[] | Error}
 */
export function argumentsFrom(env) {
  const { INPUT_SOURCE, INPUT_PATH, INPUT_DRY_RUN, INPUT_OPTIONS = "" } = env;
  if (!env.SKILLPLANE_URL)
    return new Error('The input "url" is empty. Give the server\'s address.');
  if (!env.SKILLPLANE_TOKEN) {
    return new Error(
      'The input "token" is empty. Set the secret. A fork\'s pull request gets none.',
    );
  }
  if (!INPUT_SOURCE) return new Error('The input "source" is empty. Name the source.');
  // A misspelt "true" must not write to the catalogue.
  if (INPUT_DRY_RUN !== "true" && INPUT_DRY_RUN !== "false") {
    return new Error('The input "dry-run" must be true or false.');
  }

  return [
    `--source=${INPUT_SOURCE}`,
    // Before the options, one of which could otherwise take it as its value.
    ...(INPUT_DRY_RUN === "true" ? ["--dry-run"] : []),
    ...INPUT_OPTIONS.split("\n").flatMap((line) => line.trim() || []),
    "--",
    INPUT_PATH || ".",
  ];
}
