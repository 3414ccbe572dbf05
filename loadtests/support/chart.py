"""Small bar charts, side by side in one SVG that follows the reader's light or dark theme."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

from loadtests.support.report import figure

_COLUMNS, _MARGIN, _GUTTER, _TOP = 2, 28, 36, 92
_PANEL, _VALUE_WIDTH = 394, 58
_LETTER_WIDTH, _LABEL_GAP = 7, 6
"""An SVG cannot measure its text, so a label's width is estimated from its length."""
_HEADING, _ROW, _BAR, _BELOW = 48, 26, 16, 22

_STYLE = """
text { font: 13px system-ui, "Segoe UI", Helvetica, Arial, sans-serif; fill: #24292f }
.title { font-size: 20px; font-weight: 700 }
.heading { font-size: 15px; font-weight: 600 }
.note { fill: #59636e }
.paper { fill: #fff; stroke: #d8dee4 }
.bar { fill: #aab2bb }
.bar.ours { fill: #1f7a6d }
.best { font-weight: 700 }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 }
  .note { fill: #9aa4af }
  .paper { fill: #14181e; stroke: #30363d }
  .bar { fill: #5d6672 }
  .bar.ours { fill: #45b8a6 }
}
"""


@dataclass(frozen=True, slots=True)
class Panel:
    heading: str
    note: str
    more_is_better: bool
    bars: Mapping[str, float]


def bar_charts(title: str, note: str, panels: Sequence[Panel], ours: str) -> str:
    """Bars start at zero. Those whose label starts with `ours` are coloured."""
    panel_height = _HEADING + _ROW * max(len(panel.bars) for panel in panels) + _BELOW
    width = 2 * _MARGIN + _COLUMNS * _PANEL + (_COLUMNS - 1) * _GUTTER
    height = _TOP + panel_height * -(-len(panels) // _COLUMNS)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
        f' width="{width}" role="img">',
        f"<title>{escape(title)}</title>",
        f"<style>{_STYLE}</style>",
        f'<rect class="paper" x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="10"/>',
        _text(_MARGIN, 42, title, "title"),
        _text(_MARGIN, 64, note, "note"),
    ]
    for place, panel in enumerate(panels):
        row, column = divmod(place, _COLUMNS)
        left, top = _MARGIN + column * (_PANEL + _GUTTER), _TOP + row * panel_height
        parts += [f'<g transform="translate({left} {top})">', *_draw(panel, ours), "</g>"]
    return "\n".join([*parts, "</svg>\n"])


def _draw(panel: Panel, ours: str) -> list[str]:
    better = "more" if panel.more_is_better else "less"
    best = (max if panel.more_is_better else min)(panel.bars.values())
    left = _LETTER_WIDTH * max(map(len, panel.bars)) + _LABEL_GAP
    longest_bar = _PANEL - left - _VALUE_WIDTH
    parts = [
        _text(0, 14, panel.heading, "heading"),
        _text(0, 33, f"{panel.note}; {better} is better", "note"),
    ]
    for row, (label, value) in enumerate(panel.bars.items()):
        top = _HEADING + row * _ROW
        length = max(1, round(longest_bar * value / max(panel.bars.values())))
        kind = "bar ours" if label.startswith(ours) else "bar"
        parts += [
            _text(0, top + 13, label),
            f'<rect class="{kind}" x="{left}" y="{top}" width="{length}" height="{_BAR}"/>',
            _text(left + length + 7, top + 13, figure(value), "best" if value == best else ""),
        ]
    return parts


def _text(x: int, y: int, words: str, kind: str = "") -> str:
    styled = f' class="{kind}"' if kind else ""
    return f'<text{styled} x="{x}" y="{y}">{escape(words)}</text>'
