import pytest

from skillplane import Problem
from support.skills import ASK_TEA, names_of


async def test_a_session_carries_a_skill_to_a_follow_up(client):
    await client.select_for_turn(message=ASK_TEA, session="chat")

    reply = await client.select_for_turn(message="yes, do it", session="chat")

    assert [(skill["name"], skill["via"]) for skill in reply["selected"]] == [
        ("brew-tea", "carried")
    ]


async def test_settings_change_under_a_precondition(client):
    before = await client.get_session(session="chat")
    await client.update_session(session="chat", disabled=["brew-tea"], etag=before["etag"])

    with pytest.raises(Problem) as refused:
        await client.update_session(session="chat", mode="off", etag=before["etag"])

    assert refused.value.code == "stale"
    assert names_of(await client.select(message=ASK_TEA, session="chat")) == []


async def test_skills_are_toggled_in_the_skills_area(client):
    await client.enable_skill(session="chat", name="fix-puncture")
    area = await client.get_skills_area(session="chat")
    disabled = await client.disable_skill(session="chat", name="fix-puncture")

    statuses = {skill["name"]: skill["status"] for skill in area["skills"]}
    assert statuses == {"brew-tea": "available", "fix-puncture": "enabled"}
    assert disabled["enabled"] == []


async def test_any_id_names_one_session_which_can_be_erased(client):
    session = "../team/a b?c=d#e%2F&é"
    await client.select(message=ASK_TEA, session=session)

    assert (await client.get_session(session=session))["carried"] == ["brew-tea@1"]
    erased = await client.delete_session(session=session)
    assert (erased["session"], erased["records"]) == (session, 1)
    assert (await client.get_session(session=session))["carried"] == []


@pytest.mark.parametrize("session", ["", ".", ".."])
async def test_an_id_that_would_reach_another_route_is_not_sent(proxied, proxy, session):
    with pytest.raises(Problem, match="session: must not be"):
        await proxied.delete_session(session=session)

    assert proxy.requests == []
