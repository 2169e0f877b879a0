# Made by `npm run python:types` from the OpenAPI document. Do not edit.

from typing import Any, Literal, NotRequired, TypedDict

from skillplane._options import CallOptions


class Attachment(TypedDict):
    name: str
    """The file's name, such as `report.pdf`."""
    type: NotRequired[str]
    """Its media type, such as `application/pdf`."""


class Budget(TypedDict):
    skills: NotRequired[int]
    depth: NotRequired[int]
    """How far dependencies are followed."""
    characters: NotRequired[int]
    """For the selected skills in `prompt`."""
    others: NotRequired[int]
    """Further characters, for a list of the other skills' names and summaries."""
    shortlist: NotRequired[int]
    """The most skills in `shortlist`."""


class SelectRequest(CallOptions):
    message: str
    attachments: NotRequired[list[Attachment] | None]
    """The files that came with the message."""
    min_confidence: NotRequired[float | None]
    """The confidence at which a skill loads."""
    mode: NotRequired[Literal["auto", "manual", "off"] | None]
    """The session's mode, or `auto`, unless given."""
    explicit: NotRequired[list[str] | None]
    pinned: NotRequired[list[str] | None]
    carry: NotRequired[list[str] | None]
    """The skills in use, from a caller with no session."""
    disabled: NotRequired[list[str] | None]
    agent: NotRequired[str | None]
    """Use only this agent's skills, at its versions."""
    label: NotRequired[str | None]
    """Use only the versions with this label."""
    session: NotRequired[str | None]
    """Needs the `runtime` scope."""
    turn: NotRequired[str | None]
    """Names the user's turn. A session counts calls with the same `turn` once."""
    tools: NotRequired[list[str] | None]
    """The tools that the runtime has."""
    budget: NotRequired[Budget | None]
    explain: NotRequired[list[str] | None]
    """Say why each was or was not chosen."""
    trial: NotRequired[bool | None]
    """Leave it out of the counts of selections."""
    after: NotRequired[str | None]
    """Answer from a catalogue that has reached this position."""


class Reason(TypedDict):
    field: str
    matched: str
    score: float
    share: float


class SelectedSkill(TypedDict):
    name: str
    ref: str
    via: Literal["explicit", "pinned", "scored", "carried", "dependency"]
    score: float
    confidence: float
    """How likely it is that the message needs the skill."""
    reasons: list[Reason]
    summary: str
    loaded: bool
    neededBy: NotRequired[str]
    allowedTools: list[str]
    requiredTools: list[str]
    optionalTools: list[str]
    maxToolCalls: NotRequired[int]


class ShortlistedSkill(TypedDict):
    name: str
    ref: str
    summary: str
    confidence: float
    """How likely it is that the message needs the skill."""


class ConsideredSkill(TypedDict):
    name: str
    score: float
    confidence: float
    """How likely it is that the message needs the skill."""
    why: str


class ExplainedSkill(TypedDict):
    name: str
    score: float
    confidence: float
    """How likely it is that the message needs the skill."""
    why: str
    selected: bool
    outcome: Literal["loaded", "offered", "missed"]
    reasons: list[Reason]


class GlossaryTerm(TypedDict):
    term: str
    meaning: str
    skill: str
    """The skill whose triggers define it."""


class SelectReply(TypedDict):
    selected: list[SelectedSkill]
    shortlist: list[ShortlistedSkill]
    """Plausible skills that did not load, best first."""
    shortlistPrompt: str
    """Offers the shortlist to the model. It goes beside the user's message."""
    considered: list[ConsideredSkill]
    """The best five that did not load."""
    explained: NotRequired[list[ExplainedSkill]]
    """An answer for each name in `explain`."""
    glossary: NotRequired[list[GlossaryTerm]]
    """The glossary's terms in the message, whose meanings were scored with it."""
    prompt: str
    """The section for the system prompt."""
    warnings: list[str]
    scorer: str
    """Starts with `hybrid` or `words`. Results of different scorers cannot be compared."""
    position: str
    """The catalogue position that this answer was computed at."""
    selectionId: NotRequired[str]
    """The record's id, when a session recorded it."""


class LoadSkillRequest(CallOptions):
    ref: str
    """A skill's name, alone or with `@` and a number, semver, range, label or digest."""
    agent: NotRequired[str | None]
    """Use only this agent's skills, at its versions."""
    session: NotRequired[str | None]
    """The session whose model loads it, which then carries it. Needs the `runtime` scope."""
    after: NotRequired[str | None]
    """Answer from a catalogue that has reached this position."""


class LoadedSkill(TypedDict):
    name: str
    ref: str
    summary: str
    content: str
    files: list[str]


class ReadSkillResourceRequest(CallOptions):
    ref: str
    """A skill's name, alone or with `@` and a number, semver, range, label or digest."""
    path: str
    agent: NotRequired[str | None]
    """Use only this agent's skills, at its versions."""
    after: NotRequired[str | None]
    """Answer from a catalogue that has reached this position."""


class SkillResource(TypedDict):
    ref: str
    path: str
    size: int
    encoding: Literal["utf-8", "base64"]
    content: str


class GetSessionRequest(CallOptions):
    session: str
    after: NotRequired[str | None]
    """Answer from a catalogue that has reached this position."""


class Session(TypedDict):
    session: str
    mode: Literal["auto", "manual", "off"]
    pinned: list[str]
    disabled: list[str]
    """Never selected in this session."""
    enabled: list[str]
    """Toggled on in the skills area."""
    loaded: list[str]
    """The enabled skills that are in the prompt."""
    carried: list[str]
    updatedAt: str | None
    """Null until the session is first used."""
    etag: str
    """Send it with a change, which then cannot undo someone else's."""


class UpdateSessionRequest(CallOptions):
    session: str
    after: NotRequired[str | None]
    """Answer from a catalogue that has reached this position."""
    mode: NotRequired[Literal["auto", "manual", "off"] | None]
    pinned: NotRequired[list[str] | None]
    disabled: NotRequired[list[str] | None]
    etag: NotRequired[str | None]
    """Refuse the change if the thing has changed since the read that gave this."""


class DeleteSessionRequest(CallOptions):
    session: str


class DeletedSession(TypedDict):
    session: str
    records: int
    """How many records were erased."""
    reports: int
    """How many waiting reports of its likely misses were erased."""
    executions: int
    """How many executions name it, and now have no payloads."""


class AreaSkill(TypedDict):
    name: str
    description: str
    tags: list[str]
    hasScripts: bool
    hasResources: bool
    status: Literal["available", "enabled", "loaded"]


class SkillsArea(TypedDict):
    session: Session
    skills: list[AreaSkill]


class ToggleSkillRequest(CallOptions):
    session: str
    name: str
    after: NotRequired[str | None]
    """Answer from a catalogue that has reached this position."""
    etag: NotRequired[str | None]
    """Refuse the change if the thing has changed since the read that gave this."""


class StartReport(TypedDict):
    ref: str
    """A skill's name, alone or with `@` and a number, semver, range, label or digest."""
    executionId: str
    agent: NotRequired[str]
    """The token's name unless given."""
    parentExecutionId: NotRequired[str]
    """The agent's run, or an outer execution."""
    session: NotRequired[str]
    selectionId: NotRequired[str]
    startedAt: NotRequired[str]
    """For a start that is reported late."""
    timeoutSeconds: NotRequired[int]
    inputs: NotRequired[Any]
    context: NotRequired[Any]
    """The context package that the run was given."""
    kind: Literal["start"]
    traceparent: NotRequired[str]
    """The request's own unless given."""


class Tokens(TypedDict):
    input: int
    output: int


class ModelCall(TypedDict):
    model: str
    inputTokens: NotRequired[int]
    outputTokens: NotRequired[int]


class ToolCall(TypedDict):
    name: str


class Artifact(TypedDict):
    id: str
    name: NotRequired[str]


class ExecutionError(TypedDict):
    type: NotRequired[str]
    message: str


class FinishReport(TypedDict):
    executionId: str
    durationMs: NotRequired[float]
    """The time since the start unless given."""
    tokens: NotRequired[Tokens]
    """The sum over `modelCalls` unless given."""
    outputs: NotRequired[Any]
    modelCalls: NotRequired[list[ModelCall]]
    toolCalls: NotRequired[list[ToolCall]]
    artifacts: NotRequired[list[Artifact]]
    error: NotRequired[ExecutionError]
    """Its presence makes the execution a failed one."""
    kind: Literal["finish"]
    traceparent: NotRequired[str]
    """The request's own unless given."""


class RecordExecutionsRequest(CallOptions):
    reports: list[StartReport | FinishReport]
    after: NotRequired[str | None]
    """Answer from a catalogue that has reached this position."""


class Rule(TypedDict):
    rule: str
    status: Literal["passed", "failed", "not_evaluated"]


class Validation(TypedDict):
    status: Literal["passed", "failed", "incomplete", "not_evaluated"]
    """`incomplete`: no rule failed, and only some were evaluated."""
    rules: list[Rule]


class Receipt(TypedDict):
    executionId: str
    ref: str
    status: Literal["running", "succeeded", "failed", "abandoned"]
    validation: NotRequired[Validation]


class ProblemDetails(TypedDict):
    type: str
    title: str
    status: int
    detail: str
    code: str
    retryable: bool


class RefusedReport(TypedDict):
    problem: ProblemDetails


class RecordedExecutions(TypedDict):
    results: list[Receipt | RefusedReport]
    position: str
    """The catalogue position that references were resolved at."""


class ScoreExecutionRequest(CallOptions):
    execution_id: NotRequired[str | None]
    """The artifact's last producer unless given."""
    artifact: NotRequired[str | None]
    name: str
    value: float
    """Higher is better."""


class Version(TypedDict):
    number: int
    semver: str
    digest: str


class Outcome(TypedDict):
    finishedAt: str
    durationMs: float
    errorType: NotRequired[str]
    modelCalls: int
    toolCalls: int
    tokens: NotRequired[Tokens]
    artifacts: list[str]
    """The ids of what it produced."""
    validation: Validation


class Score(TypedDict):
    name: str
    value: float
    artifact: NotRequired[str]


class Execution(TypedDict):
    executionId: str
    skill: str
    version: Version
    agent: str
    traceId: str
    parentExecutionId: NotRequired[str]
    session: NotRequired[str]
    selectionId: NotRequired[str]
    startedAt: str
    deadline: str
    """When it is marked abandoned, unless it has finished."""
    tenant: str
    ref: str
    status: Literal["running", "succeeded", "failed", "abandoned"]
    outcome: NotRequired[Outcome]
    scores: list[Score]
    erased: bool
    """Whether an admin erased its payloads."""


class ReportMessageRequest(CallOptions):
    name: NotRequired[str | None]
    """Leave it out to say that no skill covers the message."""
    message: str
    should_select: NotRequired[bool | None]


class MessageReport(TypedDict):
    id: str
    skill: str | None
    """Null if it says that no skill covers the message."""
    message: str
    shouldSelect: bool
    times: int
    """How often it was reported."""
    misses: int
    """How many of those times were likely misses, one for each session."""
    reportedBy: str
    reportedAt: str
    expiresAt: str
