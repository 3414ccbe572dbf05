import orjson
import pytest

from longtable.engine import Answers, Content, Pile, Secret
from longtable.engine.codec import flatten, rebuild


def test_state_survives_json_with_its_types_and_order():
    content = Content()
    state = (
        {2: [1, (2,)], "dict": None, (1, 2): 0.5},
        Pile("word", ("a",), None),
        Secret((1, 2), ((1, 2),), (0,)),
        Answers.OPEN,
        content,
    )
    rebuilt = rebuild(orjson.loads(orjson.dumps(flatten(state))), content, ["longtable"])
    assert repr(rebuilt) == repr(state)


@pytest.mark.parametrize(
    "name", ["subprocess:Popen", "longtable.engine.chance:Chance", "longtable.engine.codec:reduce"]
)
def test_only_the_games_own_dataclasses_are_built(name):
    with pytest.raises(ValueError, match="not part of this game's state"):
        rebuild({name: {}}, Content(), ["longtable"])
