/** Where the gateway tells the console how to sign in. It answers `null` if that is not set up. */
export const COMPANY_LOGIN_PATH = "/sign-in/company";

export interface CompanyLogin {
  issuer: string;
  clientId: string;
  /** Added to the authorization request, such as `scope` and `resource`. */
  parameters: Record<string, string>;
}
