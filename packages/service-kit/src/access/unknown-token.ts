import { Problem } from "@skillplane/contracts";

/** A token that nobody issued for this server, as opposed to one that has ended. */
export class UnknownToken extends Problem {
  constructor(detail: string) {
    super("unauthenticated", detail);
  }
}
