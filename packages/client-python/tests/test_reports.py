async def test_a_report_waits_for_an_operator(client, tenant):
    report = await client.report_message(name="brew-tea", message="a cuppa", should_select=True)

    [waiting] = tenant.get("/reports")["reports"]
    assert waiting["id"] == report["id"]
    assert (waiting["skill"], waiting["message"]) == ("brew-tea", "a cuppa")


async def test_a_report_may_name_no_skill(client, tenant):
    await client.report_message(message="book me a flight")

    assert [report["message"] for report in tenant.get("/reports")["reports"]] == [
        "book me a flight"
    ]
