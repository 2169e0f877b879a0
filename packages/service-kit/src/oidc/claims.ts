export type Claims = Record<string, unknown>;

/** A claim's name may itself hold dots, as a URL does. Otherwise they lead into nested claims. */
export function readClaim(claims: Claims, name: string): unknown {
  if (Object.hasOwn(claims, name)) return claims[name];
  return name.split(".").reduce<unknown>((value, key) => (value as Claims | null)?.[key], claims);
}

/** The strings of a claim that holds one string, or a list. */
export function stringsIn(value: unknown): string[] {
  return [value].flat().filter((each) => typeof each === "string");
}

/**
 * Says why a claim is missing, if the provider left it out for its size. Entra ID does that to
 * `groups` past 200 of them, and refers to its Graph API in their place.
 */
export function overageOf(claims: Claims, name: string): string | undefined {
  if (readClaim(claims, name) !== undefined) return undefined;
  const isHeldElsewhere = Object.hasOwn(claims._claim_names ?? {}, name);
  if (!isHeldElsewhere && !(name === "groups" && claims.hasgroups)) return undefined;
  return (
    `The identity provider left the "${name}" claim out of the access token, since you are in ` +
    "too many groups. Ask its admin to send only the groups that are assigned to the application."
  );
}
