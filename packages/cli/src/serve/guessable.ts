import { Problem } from "@skillplane/contracts";
import { ZxcvbnFactory } from "@zxcvbn-ts/core";
import { adjacencyGraphs, dictionary } from "@zxcvbn-ts/language-common";

/** Thousands of years, at a hundred thousand guesses a second. */
const MIN_GUESSES = 1e16;
/** Rating is slow on long text, and a random secret passes well within this length. */
const JUDGED_CHARACTERS = 64;
const FIRST_GUESSES = ["skillplane", "skp", "admin", "owner", "token", "secret"];

/** No rate limit holds back a correct guess, so an owner's secret must be out of a guesser's reach. */
export function refuseGuessable(secret: string, where: string): void {
  const estimator = new ZxcvbnFactory({ dictionary, graphs: adjacencyGraphs });
  const { guesses } = estimator.check(secret.slice(0, JUDGED_CHARACTERS), FIRST_GUESSES);
  if (guesses >= MIN_GUESSES) return;
  throw new Problem(
    "invalid_input",
    `${where} is short or predictable enough to be guessed. Set SKILLPLANE_ADMIN_TOKEN to a ` +
      "random secret, such as the output of `openssl rand -hex 32`. That also revokes the " +
      "variable's earlier value.",
  );
}
