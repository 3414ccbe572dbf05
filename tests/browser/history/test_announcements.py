"""An announcement that a player would dismiss is shown in a replay for exactly one move."""

from tests.browser.history.viewing import shows_move, timeline


async def comes_and_goes(phone, over, seq, scenes):
    await phone.page.goto(f"/t/{over.code}/replay?at={seq}&seat=0")
    await phone.reaches(scenes)
    await phone.tap("Step forward")
    await shows_move(phone, seq + 1)
    await phone.reaches(f"(?!{scenes}).+")
    await phone.tap("Step back")
    await phone.reaches(scenes)


async def test_a_replay_announces_a_new_age_for_one_move(finished, site, new_phone):
    over = await finished("genesia")
    marks = (await timeline(site, over.code))["marks"]
    (dawn,) = [mark["seq"] for mark in marks if mark["label"] == "Age II"]
    await comes_and_goes(await new_phone(), over, dawn, "dawn|reveal")


async def test_a_replay_announces_the_briefing_and_the_boss_stage_for_one_move(
    finished, site, new_phone
):
    over, phone = await finished("world-eater"), await new_phone()
    course = await timeline(site, over.code)
    await comes_and_goes(phone, over, course["first"], "briefing")
    (boss,) = [mark["seq"] for mark in course["marks"] if "boss stage" in mark["label"]]
    await comes_and_goes(phone, over, boss, "boss")
