import { posix } from "node:path";
import { type Resolved, resolveServed } from "@skillplane/catalogue";
import { checkRenderSize, exactReference, orRefuse, Problem } from "@skillplane/contracts";
import { type LoadedSkill, render } from "@skillplane/selector";
import {
  type Caller,
  EncodedOutput,
  type Handlers,
  type Platform,
  requireScope,
  transferable,
} from "@skillplane/service-kit";
import type { LiveIndex } from "../live/live-index.ts";
import { offload } from "../offload/offload.ts";
import type { Misses } from "../sessions/misses.ts";
import { inReadingSpan } from "../spans.ts";
import { base64Length, encodedResource } from "./resource.ts";

/** A file of this size is encoded in a few milliseconds, so it need not wait for a thread. */
const SMALL_FILE_BYTES = 512 * 1024;

interface Target {
  ref: string;
  agent?: string;
  after?: string;
}

export function readingHandlers(
  { store }: Platform,
  live: LiveIndex,
  misses: Misses,
): Handlers<"loadSkill" | "readSkillResource" | "render"> {
  async function resolve({ ref, agent, after }: Target, { tenant }: Caller): Promise<Resolved> {
    const { catalogue, versionSets } = await live.at(tenant, after);
    return orRefuse(
      versionSets.of({ agent })?.resolve(ref) ?? resolveServed(catalogue.skills, ref),
    );
  }

  async function load(target: Target, caller: Caller): Promise<LoadedSkill> {
    const resolved = await resolve(target, caller);
    return inReadingSpan({ tool: "load_skill", caller, resolved }, () =>
      live.of(caller.tenant).load(resolved),
    );
  }

  return {
    loadSkill: async ({ session, ...target }, caller) => {
      if (session !== undefined) requireScope(caller, "runtime", "Loading in a session");
      const { name, ref, summary, content, files } = await load(target, caller);
      if (session !== undefined) await misses.noticeLoad(caller, session, { name, ref });
      return { name, ref, summary, content, files: [...files] };
    },

    readSkillResource: async (input, caller, reserve) => {
      const resolved = await resolve(input, caller);
      const { skill, version } = resolved;
      const ref = exactReference(skill.name, version.number);
      // Instructions link to their files as `./references/x.md`, and models copy that.
      // A Mac stores `é` as two characters, and nobody types it so.
      const wanted = posix.normalize(input.path).normalize();
      const file = version.files.find(({ path }) => path.normalize() === wanted);
      if (!file) throw new Problem("not_found", `${ref} has no file "${input.path}".`);

      const isSmall = file.size <= SMALL_FILE_BYTES;
      // Many large files may queue for the thread, so reserve memory for each one's reply too.
      reserve(isSmall ? file.size : file.size + base64Length(file.size));
      const bytes = await inReadingSpan(
        { tool: "read_skill_resource", caller, resolved, resource: file.path },
        () => store.blobs.get(caller.tenant, file.digest),
      );
      return new EncodedOutput(
        isSmall
          ? encodedResource(ref, file.path, bytes)
          : await offload(caller.tenant, "encodedResource", ref, file.path, transferable(bytes)),
      );
    },

    render: async (input, caller) => {
      const { ref, content } = await load(input, caller);
      checkRenderSize(content, input.variables);
      return { ref, ...render(content, input.variables) };
    },
  };
}
