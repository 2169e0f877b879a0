const KiB = 1024;
const MiB = 1024 * KiB;

export const limits = {
  filesPerSkill: 512,
  skillBytes: 16 * MiB,
  skillMdBytes: MiB,
  frontmatterBytes: 64 * KiB,
  pathBytes: 512,
  uploadBytes: 64 * MiB,
  /** What one archive may inflate to, over all of its skills. */
  archiveUnpackedBytes: 256 * MiB,
  skillsPerAgent: 2000,
  nameCharacters: 64,
  glossaryTermsPerSkill: 1000,
  glossaryTermCharacters: 64,
  glossaryMeaningCharacters: 200,
  labelsPerSkill: 64,
  /** Limits on one diff, summed over all its texts. Past them, changes are listed without lines. */
  diffBytes: 4 * MiB,
  diffLines: 100_000,
  diffMilliseconds: 4000,
  /** The longest value, as JSON, that an audit entry repeats from its event. */
  auditValueCharacters: 2048,
  summaryCharacters: 1024,
  /** A skill's `metadata`, as JSON. */
  metadataBytes: 64 * KiB,
  selectionMessageBytes: 256 * KiB,
  scenariosPerSkill: 10_000,
  /** The messages, variables and expected texts of those scenarios, as JSON. */
  scenarioBytesPerSkill: 8 * MiB,
  reportsPerTenant: 10_000,
  /** Previews, runs and overlap searches that wait for one process's calibration thread. */
  waitingTrialsPerTenant: 32,
  /** What one preview of a change may bring: skills, unzipped files, scenarios and texts to encode. */
  previewSkills: 20_000,
  previewBytes: 256 * MiB,
  previewScenarios: 100_000,
  previewTexts: 20_000,
  scenarioCharacters: 16_000,
  scenarioFileBytes: 16 * MiB,
  scenariosPerFile: 20_000,
  /** One start or finish of an execution, with its payloads. */
  executionBytes: 16 * MiB,
  executionsPerBatch: 500,
  scoresPerExecution: 1000,
  nestingDepth: 64,
  /** Every string, number, boolean, null, list and object in one body. */
  jsonValues: 300_000,
  /** An upload is cut off if fewer bytes than this arrive in any ten seconds. */
  bodyPaceBytes: 16 * KiB,
  /** How long a client may take none of a reply that waits for it. */
  unreadReplySeconds: 15,
  /** The values that one render fills in, as JSON, counted at each use. */
  renderBytes: 4 * MiB,
  /** One side of a contract, as JSON. */
  schemaBytes: 64 * KiB,
  /** Subschemas and their nesting, with every `$ref` written out. */
  schemaParts: 500,
  schemaDepth: 24,
  patternCharacters: 512,
  /** Over all the compiled patterns of one schema. */
  patternInstructions: 10_000,
  /** The work of checking one value: about one step for each keyword applied to a part of it. */
  validationSteps: 1_000_000,
  /** For one tenant, in one replica of a service. A gateway allows as many to each service. */
  requestsInFlight: 1000,
  /** The bodies, replies and files that those requests hold. */
  bytesInFlight: 128 * MiB,
  /** In one gateway. A change refreshes them all at once, with a request for each. */
  socketsPerTenant: 1000,
  /** How many tenants can be at those three limits before a process refuses everyone. */
  tenantsAtFullLoad: 4,
  /** NATS's default `max_payload`, which counts headers and body together. */
  busMessageBytes: MiB,
  /** Leaves room for the CloudEvent envelope, so that every stored event can be relayed. */
  eventBytes: 768 * KiB,
} as const;

/** `formatBytes(16 * 1024 * 1024)` is "16 MiB". */
export function formatBytes(bytes: number): string {
  if (bytes < KiB) return `${bytes} B`;
  const [unit, size] = bytes < MiB ? ["KiB", KiB] : ["MiB", MiB];
  return `${Number((bytes / size).toFixed(1))} ${unit}`;
}
