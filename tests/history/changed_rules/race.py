"""Race: a small game whose source the tests edit, as an author would."""

from dataclasses import dataclass, replace

from longtable.engine import Figure, Game, Pile, Progress, Together, Turn, offer, one


@dataclass(frozen=True)
class Runner:
    hand: Pile
    score: int = 0


@dataclass(frozen=True)
class State:
    runners: tuple
    deck: Pile
    rests: dict
    pace: float = 1.0


def gain(state, seat, points):
    runners = list(state.runners)
    runners[seat] = replace(runners[seat], score=runners[seat].score + points)
    return replace(state, runners=tuple(runners))


@dataclass(frozen=True)
class Run(Turn):
    seat: int

    def offers(self, state):
        runner, offers = state.runners[self.seat], [offer("roll", "Roll")]
        if runner.hand:
            offers.append(offer("play", "Play a card", {"card": one(runner.hand)}))
        if state.rests.get(self.seat, 0) < 2:
            offers.append(offer("rest", "Rest"))
        return offers

    def answer(self, state, move, flow):
        seat, runners = self.seat, list(state.runners)
        if move.type == "roll":
            state = gain(state, seat, flow.chance.between(1, 4))
        elif move.type == "play":
            card = move.text("card")
            runners[seat] = replace(runners[seat], hand=runners[seat].hand.without(card))
            state = gain(replace(state, runners=tuple(runners)), seat, int(card) % 3 + 1)
        else:
            drawn, deck = state.deck.take(1)
            runners[seat] = replace(runners[seat], hand=runners[seat].hand.plus(*drawn))
            rests = {**state.rests, seat: state.rests.get(seat, 0) + 1}
            state = replace(state, runners=tuple(runners), deck=deck, rests=rests)
        score = state.runners[seat].score
        if score > 10:
            state = replace(state, pace=state.pace * 1.1)
        flow.tell("ran", f"{flow.name(seat)} runs.")
        if score >= 21:
            flow.finish([seat], score=score, pace=round(state.pace, 2))
        elif seat + 1 < len(runners):
            flow.then(Run(seat + 1))
        else:
            flow.then(Sprint())
        return state


@dataclass(frozen=True)
class Sprint(Together):
    def seats(self, state):
        return [seat for seat, runner in enumerate(state.runners) if runner.score < 15]

    def offers(self, state, seat):
        return [offer("sprint", "Sprint"), offer("jog", "Jog")]

    def resolve(self, state, moves, flow):
        sprinters = [seat for seat, move in moves.items() if move.type == "sprint"]
        flow.then(Run(0))
        return gain(state, sprinters[0], 2) if len(sprinters) == 1 else state


class Race(Game):
    id, title, min_seats, max_seats = "race", "Race", 2, 3

    def start(self, setup, flow):
        deck, runners = Pile("card", flow.chance.shuffled(map(str, range(12)))), []
        for seat in range(setup.seats):
            cards, deck = deck.take(2)
            runners.append(Runner(Pile("card", cards, (seat,))))
        flow.then(Run(0))
        return State(tuple(runners), deck, {})

    def public_view(self, scene):
        state = scene.state
        scores = [runner.score for runner in state.runners]
        return {"scores": scores, "deck": len(state.deck), "pace": state.pace}

    def seat_view(self, scene, seat):
        return {"hand": scene.state.runners[seat].hand.cards}

    def progress(self, public, content):
        figures = [Figure(score, seat) for seat, score in enumerate(public["scores"])]
        return Progress(measure="Score", figures=figures)
