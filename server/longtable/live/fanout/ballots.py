"""The spectators' votes in one poll, in a form that servers can merge in any order."""

import hashlib
from collections import Counter

from typing_extensions import TypedDict

from longtable.clock import now_ms
from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.live.fanout.frames import PollInfo

MOST_VOTERS = 2000


class Ballots(TypedDict):
    poll: PollInfo
    seq: int
    """The latest record at which the poll is known to have been open."""
    votes: dict[str, list[int]]
    """For each voter, when they last voted and for which seat."""


def with_vote(ballots: Ballots | None, poll: PollInfo, seq: int, voter: str, seat: int) -> Ballots:
    voter = hashlib.sha256(voter.encode()).hexdigest()[:12]
    votes = ballots["votes"] if ballots and ballots["poll"]["id"] == poll["id"] else {}
    if voter not in votes and len(votes) >= MOST_VOTERS:
        raise Refusal("poll_closed", say("This vote has all the voters that it can count."))
    # A change of mind must count as later, even if another server's clock is ahead.
    at = max(now_ms(), votes[voter][0] + 1) if voter in votes else now_ms()
    return {"poll": poll, "seq": seq, "votes": votes | {voter: [at, seat]}}


def merged(ours: Ballots | None, theirs: Ballots) -> Ballots:
    """Of two polls, the later. Of one poll, each voter's latest vote."""
    if ours is None:
        return theirs
    earlier, later = sorted((ours, theirs), key=lambda ballots: ballots["seq"])
    if earlier["poll"]["id"] != later["poll"]["id"]:
        return later
    votes = dict(earlier["votes"])
    for voter, vote in later["votes"].items():
        votes[voter] = max(vote, votes.get(voter, vote))
    return {**later, "votes": votes}


def counted(ballots: Ballots) -> PollInfo:
    counts = Counter(seat for _, seat in ballots["votes"].values())
    return {**ballots["poll"], "votes": [counts[seat] for seat in ballots["poll"]["seats"]]}
