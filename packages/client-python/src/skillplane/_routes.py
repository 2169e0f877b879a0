# Made by `npm run python:types` from the OpenAPI document. Do not edit.

from ._transport import Route

SELECT = Route(
    name="select",
    service="selection",
    method="POST",
    path="/select",
    has_body=True,
    takes_after=True,
)
LOAD_SKILL = Route(
    name="load_skill",
    service="selection",
    method="GET",
    path="/skills/{ref}/content",
    has_body=False,
    takes_after=True,
)
READ_SKILL_RESOURCE = Route(
    name="read_skill_resource",
    service="selection",
    method="GET",
    path="/skills/{ref}/resource",
    has_body=False,
    takes_after=True,
)
GET_SESSION = Route(
    name="get_session",
    service="selection",
    method="GET",
    path="/sessions/{session}",
    has_body=False,
    takes_after=True,
)
UPDATE_SESSION = Route(
    name="update_session",
    service="selection",
    method="PATCH",
    path="/sessions/{session}",
    has_body=True,
    takes_after=True,
)
DELETE_SESSION = Route(
    name="delete_session",
    service="selection",
    method="DELETE",
    path="/sessions/{session}",
    has_body=False,
    takes_after=False,
)
GET_SKILLS_AREA = Route(
    name="get_skills_area",
    service="selection",
    method="GET",
    path="/sessions/{session}/skills",
    has_body=False,
    takes_after=True,
)
ENABLE_SKILL = Route(
    name="enable_skill",
    service="selection",
    method="POST",
    path="/sessions/{session}/skills/{name}/enable",
    has_body=True,
    takes_after=True,
)
DISABLE_SKILL = Route(
    name="disable_skill",
    service="selection",
    method="POST",
    path="/sessions/{session}/skills/{name}/disable",
    has_body=True,
    takes_after=True,
)
RECORD_EXECUTIONS = Route(
    name="record_executions",
    service="registry",
    method="POST",
    path="/executions/batch",
    has_body=True,
    takes_after=True,
)
SCORE_EXECUTION = Route(
    name="score_execution",
    service="registry",
    method="POST",
    path="/scores",
    has_body=True,
    takes_after=False,
)
REPORT_MESSAGE = Route(
    name="report_message",
    service="calibration",
    method="POST",
    path="/reports",
    has_body=True,
    takes_after=False,
)
