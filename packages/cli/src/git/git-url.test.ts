import { expect, test } from "vitest";
import { isGitUrl, parseGitUrl, withoutSecrets } from "./git-url.ts";

test.for([
  [
    "https://ada:s3cret@example.com/a/b.git#v1:skills",
    "https://example.com/a/b.git",
    "v1",
    "skills",
  ],
  ["https://example.com/@a/b?token=s3cret", "https://example.com/@a/b", "HEAD", ""],
  ["git@example.com:a/b.git#pdf@1.0", "example.com:a/b.git", "pdf@1.0", ""],
])("reads %s", ([written, repository, ref, path]) => {
  expect(isGitUrl(written)).toBe(true);
  expect(parseGitUrl(written)).toMatchObject({ repository, ref, path });
});

test.for(["--upload-pack=x", "ext::sh -c x", "./skills", "C:\\skills", "git@-oProxyCommand=x:a"])(
  "%s is not taken for a Git URL",
  (written) => expect(isGitUrl(written)).toBe(false),
);

test.for(["file:///a#--upload-pack=x", "file:///a#+main", "https://ada:s3#cret@example.com/a"])(
  "refuses %s, and repeats no part of it",
  (written) => expect(() => parseGitUrl(written)).toThrow(/^(?!.*(s3|cret|upload)).*Git URL/),
);

test("hides a URL's secrets in what Git says", () => {
  const message = withoutSecrets("no password for 'https://s3cret@example.com/a?key=k3y'");

  expect(message).toBe("no password for 'https://***@example.com/a?***'");
});
