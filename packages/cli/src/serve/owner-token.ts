import { Problem } from "@skillplane/contracts";
import { acceptAdminToken, createFirstOwner } from "@skillplane/registry";
import { type Config, generateToken, type Platform } from "@skillplane/service-kit";
import { readIfPresent, tokenFileIn, writePrivate } from "../connection/home.ts";

const GENERATED = /^skp_[\w-]{43}$/;

/**
 * Refuses a guessable owner token. The saved one is checked too, since it stays valid after
 * SKILLPLANE_ADMIN_TOKEN is unset.
 */
export async function checkOwnerSecret(config: Config, dataDir: string): Promise<void> {
  const given = config.SKILLPLANE_ADMIN_TOKEN;
  const file = tokenFileIn(dataDir);
  const secret = given ?? readIfPresent(file);
  if (!secret || (!given && GENERATED.test(secret))) return;
  // Loaded late, since its dictionaries are large.
  const { refuseGuessable } = await import("./guessable.ts");
  refuseGuessable(secret, given ? "SKILLPLANE_ADMIN_TOKEN" : `The owner token in ${file}`);
}

/** Makes sure that the store has an owner, whose token is saved in the data folder. */
export async function ensureOwner(platform: Platform, dataDir: string): Promise<void> {
  const file = tokenFileIn(dataDir);
  const given = platform.config.SKILLPLANE_ADMIN_TOKEN;
  if (given) {
    if (!(await acceptAdminToken(platform, given))) {
      platform.logger.warn("SKILLPLANE_ADMIN_TOKEN was revoked, and is ignored: set a new secret");
      return;
    }
    // Whoever set the variable has the token, so a read-only folder need not stop the start.
    await writePrivate(file, given).catch((err: unknown) =>
      platform.logger.warn({ err }, "could not save the owner token for the CLI"),
    );
  } else if (platform.tokens.isEmpty) {
    // Saved first: a crash in between must not leave a store whose only token nobody has.
    const token = readIfPresent(file) ?? generateToken();
    await writePrivate(file, token);
    await createFirstOwner(platform, token);
  }
}

/** The owner token that this process has, if the store accepts it. */
export function ownerToken(platform: Platform, dataDir: string): string | undefined {
  const token = platform.config.SKILLPLANE_ADMIN_TOKEN ?? readIfPresent(tokenFileIn(dataDir));
  return token === undefined || platform.tokens.check(token) instanceof Problem ? undefined : token;
}
