"""What a game is made of. Pure: no clock, no I/O and no chance but the table's own.

These names are all that a game may rely on; docs/game-api.md lists them.
"""

from longtable.engine import widgets
from longtable.engine.authoring.evaluation import softmax_chances
from longtable.engine.authoring.move_rules import MoveRule, RuleTurn
from longtable.engine.authoring.reasons import ELSEWHERE, Reasons, reason_for, text_in
from longtable.engine.authoring.updates import with_fields, with_item
from longtable.engine.chance import Chance
from longtable.engine.content.effects import BY_VERB, Effect, card_text
from longtable.engine.content.packs import Content, by_id, read_as
from longtable.engine.data.memo import Memo
from longtable.engine.data.tracking import tracked
from longtable.engine.errors import BadPack, Mistake, Refusal
from longtable.engine.game import (
    Channel,
    Figure,
    Game,
    PasteBox,
    Progress,
    Quote,
    Scene,
    Setting,
    Setup,
    Sight,
)
from longtable.engine.language.phrases import (
    Phrasebook,
    and_list,
    capitalised,
    inflected,
    joined,
    or_list,
    uncapitalised,
)
from longtable.engine.moves import Move
from longtable.engine.offers import (
    Action,
    Chooser,
    Fields,
    Offer,
    fill,
    number,
    offer,
    one,
    one_then,
    random_action,
    some,
    text,
)
from longtable.engine.polls import Poll
from longtable.engine.secrets.hidden import Pile, Secret
from longtable.engine.steps import (
    LAPSE,
    Answers,
    Ask,
    Auto,
    Flow,
    Lapse,
    Result,
    Step,
    Together,
    Turn,
    Window,
)
from longtable.engine.timing import MoveClock, TimeBank
from longtable.engine.undo_rules import NoUndo, UndoByConsent, UndoRule
from longtable.engine.wording import counted, did_you_mean, listed, slug

__all__ = [
    "BY_VERB",
    "ELSEWHERE",
    "LAPSE",
    "Action",
    "Answers",
    "Ask",
    "Auto",
    "BadPack",
    "Chance",
    "Channel",
    "Chooser",
    "Content",
    "Effect",
    "Fields",
    "Figure",
    "Flow",
    "Game",
    "Lapse",
    "Memo",
    "Mistake",
    "Move",
    "MoveClock",
    "MoveRule",
    "NoUndo",
    "Offer",
    "PasteBox",
    "Phrasebook",
    "Pile",
    "Poll",
    "Progress",
    "Quote",
    "Reasons",
    "Refusal",
    "Result",
    "RuleTurn",
    "Scene",
    "Secret",
    "Setting",
    "Setup",
    "Sight",
    "Step",
    "TimeBank",
    "Together",
    "Turn",
    "UndoByConsent",
    "UndoRule",
    "Window",
    "and_list",
    "by_id",
    "capitalised",
    "card_text",
    "counted",
    "did_you_mean",
    "fill",
    "inflected",
    "joined",
    "listed",
    "number",
    "offer",
    "one",
    "one_then",
    "or_list",
    "random_action",
    "read_as",
    "reason_for",
    "slug",
    "softmax_chances",
    "some",
    "text",
    "text_in",
    "tracked",
    "uncapitalised",
    "widgets",
    "with_fields",
    "with_item",
]
