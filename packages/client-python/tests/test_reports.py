async def test_a_report_waits_for_an_operator(client, tenant):
    report = await client.report_message(name="brew-tea", message="a cuppa", should_select=True)

    [waiting] = tenant.get("/reports")["reports"]
    assert waiting["id"] == report["id"]
    assert (waiting["skill"], waiting["message"]) == ("brew-tea", "a cuppa")
