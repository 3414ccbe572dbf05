"""What a hinted move achieves, where its news would not say."""

from longtable.engine import Move, and_list
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.state import State
from longtable.games.world_eater.view.vantages import vantages

_BY_TYPE = {
    "end": say("End the turn. Nothing else looks worth doing with this unit."),
    "end_all": say("End the turn for all your units. None has anything useful left to do."),
    "open": say("Open the chest. What it holds will strengthen your side."),
    "discard": say("Swap this attack for a new card. It is of little use from here."),
    "march": say("Walk together to this square, so that the Guard can travel on."),
    "retreat": say("Retreat to this square, out of danger. You risk a parting blow."),
    "go": say("Agree to travel. The next planet looks more useful than this one."),
    "stay": say("Vote to stay. This planet looks more useful than the next."),
    "recruit": say("Take this auxiliary. It is one more unit on your side."),
    "decline": say("Decline, and keep the room for a better auxiliary."),
}


def explain_move(state: State, move: Move) -> str | None:
    match move.type:
        case "pick":
            names = and_list(map(state.name, move.texts("cards")))
            return say("Try {names}. You can choose others if you prefer.", names=names)
        case "travel":
            planet = state.name(move.text("planet"))
            return say(
                "Lead the Guard to {planet}. It looks more useful than this planet.", planet=planet
            )
        case "move" | "move_and_end":
            return _walk(state, move.number("to"), may_act=move.type == "move")
    return _BY_TYPE.get(move.type)


def _walk(state: State, to: int, *, may_act: bool) -> str:
    actor, name = state.actor, state.name(state.actor.id)
    chests, allowed = state.chests[actor.planet], vantages(state, {})
    artifacts = chests.artifact if state.actor_kind in ("protagonist", "mastermind") else ()
    if to in artifacts:
        return say("Move {unit} onto the chest, to take an artifact.", unit=name)
    if to in chests.magic and state.magic_deck:
        return say("Move {unit} onto the chest, to take a spell.", unit=name)
    if may_act and to in allowed["attack"]:
        return say("Move {unit} here, with an enemy in range.", unit=name)
    if to in allowed["travel"]:
        return say("Move {unit} here, so that the Guard can travel.", unit=name)
    walks = state.grid(actor.planet).walks

    def nears(squares: list[int]) -> bool:
        return bool(squares) and min(walks(to)[s] for s in squares) < min(
            walks(actor.square)[s] for s in squares
        )

    if not state.boss_stage and nears([*artifacts, *chests.magic]):
        return say("Move {unit} here, nearer to a chest.", unit=name)
    if nears([enemy.square for enemy in state.side_on(actor.planet, not actor.guard)]):
        return say("Move {unit} here, nearer to the enemy.", unit=name)
    return say("Move {unit} here. It looks the best square in reach.", unit=name)
