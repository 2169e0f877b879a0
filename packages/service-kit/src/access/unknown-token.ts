import { Problem } from "@skillplane/contracts";

/** A token that was never issued, unlike an expired or revoked one. Only these count as guesses. */
export class UnknownToken extends Problem {
  constructor(detail: string) {
    super("unauthenticated", detail);
  }
}
