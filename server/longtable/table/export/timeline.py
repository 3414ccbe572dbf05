"""A game's timeline so far: its stages, its turning points, and a chart. All of it is public."""

from typing import Literal

from typing_extensions import TypedDict

from longtable.table.state import Rules, Table


class Mark(TypedDict):
    seq: int
    kind: Literal["stage", "turning_point"]
    label: str


class Series(TypedDict):
    label: str | None
    seat: int | None
    points: list[tuple[int, int]]
    """A `seq` and a value, wherever the value changes."""


class Timeline(TypedDict):
    first: int | None
    """The `seq` of the record that dealt the game."""
    last: int
    at: int
    """The time of record `last`."""
    marks: list[Mark]
    measure: str
    series: list[Series]


class TimelineBuilder:
    """Builds a timeline, given the table after each of its records."""

    def __init__(self, rules: Rules) -> None:
        self.timeline = Timeline(first=None, last=1, at=0, marks=[], measure="", series=[])
        self._rules = rules
        self._stage = ""
        self._series: dict[tuple[int | None, str | None], Series] = {}

    def note(self, table: Table) -> None:
        game, timeline, seq = self._rules.game, self.timeline, table.seq
        if table.ended and seq > table.ended:
            return
        timeline["last"], timeline["at"] = seq, table.at
        if table.position is None:
            return
        timeline["first"] = timeline["first"] or seq
        for report in table.reports[::-1]:
            if report.seq < seq:
                break
            news = report.news
            if news.type == "table.undone":
                self._forget_marks_after(news.details["to"])
            if news.audience is None and news.type in (*game.turning_points, "table.forked"):
                timeline["marks"].append({"seq": seq, "kind": "turning_point", "label": news.text})
                break
        content = table.content or self._rules.content
        progress = game.progress(game.public_view(table.position.scene(None)), content)
        if progress.stage and progress.stage != self._stage:
            timeline["marks"].append({"seq": seq, "kind": "stage", "label": progress.stage})
        self._stage, timeline["measure"] = progress.stage, progress.measure
        for figure in progress.figures:
            if (figure.seat, figure.label) not in self._series:
                timeline["series"].append(Series(label=figure.label, seat=figure.seat, points=[]))
                self._series[figure.seat, figure.label] = timeline["series"][-1]
            points = self._series[figure.seat, figure.label]["points"]
            if not points or points[-1][1] != figure.value:
                points.append((seq, figure.value))

    def as_shown(self, table: Table) -> Timeline:
        """The timeline, in the numbers that `table` gives its viewers."""
        timeline, shown = self.timeline.copy(), table.shown
        if table.unseen:
            timeline["last"] = shown(timeline["last"])
            timeline["marks"] = [{**mark, "seq": shown(mark["seq"])} for mark in timeline["marks"]]
            timeline["series"] = [
                {**each, "points": [(shown(seq), value) for seq, value in each["points"]]}
                for each in timeline["series"]
            ]
        return timeline

    def _forget_marks_after(self, seq: int) -> None:
        marks = self.timeline["marks"] = [m for m in self.timeline["marks"] if m["seq"] <= seq]
        self._stage = next((m["label"] for m in marks[::-1] if m["kind"] == "stage"), "")
