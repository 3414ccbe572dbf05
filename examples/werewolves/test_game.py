from pathlib import Path

from longtable.testing import Match, check, deal

GAME = Path(__file__).parent


def seats_of(match: Match, role: str) -> list[int]:
    return [seat for seat in match.state.alive if match.state.role(seat) == role]


def test_the_game_passes_the_suite() -> None:
    check(GAME, seconds=2)


def test_the_eaten_seer_still_has_her_vision_and_keeps_her_secret() -> None:
    match = deal(GAME, seats=12, seed="any")
    wolves, [seer] = seats_of(match, "wolf"), seats_of(match, "seer")
    match.play(wolves[0], {"type": "eat", "player": seer})
    match.play(seer, {"type": "look", "player": wolves[0]})
    match.time_out()
    assert [item["type"] for item in match.news(seer)] == ["vision", "dawn"]
    assert match.view(seer)["you"]["game"]["known"][wolves[0]] == "wolf"
    assert match.view()["game"]["fate"][seer] == "Out"


def test_only_the_werewolves_know_of_their_chat() -> None:
    match = deal(GAME, seats=12, seed="any")
    in_chat = [seat for seat in range(12) if "channels" in match.view(seat)["you"]]
    assert in_chat == seats_of(match, "wolf")
    assert len(in_chat) == 3


def test_a_side_wins_as_one() -> None:
    match = deal(GAME, seats=8, seed="any").finish()
    result = match.view()["table"]["result"]
    assert result["winners"] in result["teams"].values()
