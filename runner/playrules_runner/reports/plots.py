"""Plots as SVG to put inside a page."""

import io
import re
import threading
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator, PercentFormatter

from playrules_runner.reports.figures import Estimate
from playrules_runner.reports.tables import Bins, harmless

# Okabe and Ito's colours, which stay distinct under colour blindness.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")

_MOST_BINS = 48
_LONGEST_LABEL = 26
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "playrules",
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#9aa3ad",
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e6e9ed",
}
# Matplotlib's settings are global, and a server may draw for two pages at once.
_DRAWING = threading.Lock()


def colour(variant: int) -> str:
    return COLOURS[variant % len(COLOURS)]


def intervals(title: str, rows: Sequence[str], series: Sequence[Mapping[str, Estimate]]) -> str:
    """A dot with its interval, for each row of each variant."""
    with _axes(0.75 + len(rows) * (0.16 + 0.1 * len(series))) as axes:
        for variant, estimates in enumerate(series):
            shift = (variant - (len(series) - 1) / 2) * 0.6 / len(series)
            shown = {place + shift: estimates[row] for place, row in enumerate(rows) if row in estimates}
            lows, highs = [each.low for each in shown.values()], [each.high for each in shown.values()]
            axes.hlines(list(shown), lows, highs, colors=colour(variant), linewidth=2)
            axes.plot([each.mean for each in shown.values()], list(shown), "o", color=colour(variant), ms=5)
        axes.set_yticks(range(len(rows)), [_short(row) if row != title else "" for row in rows])
        axes.set_ylim(len(rows) - 0.5, -0.5)
        axes.tick_params(axis="y", length=0)
        axes.xaxis.set_major_locator(MaxNLocator(5))
        if any(each.is_rate for estimates in series for each in estimates.values()):
            axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="x")
        return _svg(axes, title)


def distribution(title: str, series: Sequence[Bins | None]) -> str:
    """The variants' bins are brought to one width, so that their heights can be compared."""
    known = [bins for bins in series if bins]
    low, high = min(bins.start for bins in known), max(bins.edges[-1] for bins in known)
    width = max(bins.width for bins in known)
    low -= low % width
    width *= -(-(high - low) // (width * _MOST_BINS))
    edges = range(low, high + width, width)
    with _axes(2.4) as axes:
        for variant, bins in enumerate(series):
            if bins:
                shares, total = [0.0] * (len(edges) - 1), sum(bins.counts)
                for edge, count in zip(bins.edges, bins.counts, strict=False):
                    shares[(edge - low) // width] += count / total
                between = [edge - 0.5 for edge in edges]
                axes.stairs(shares, between, fill=True, color=colour(variant), alpha=0.3 / len(known))
                axes.stairs(shares, between, color=colour(variant), linewidth=1.5)
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="y")
        return _svg(axes, title)


def _short(label: str) -> str:
    return harmless(label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…")


@contextmanager
def _axes(height: float) -> Iterator[Axes]:
    with _DRAWING, rc_context(_STYLE), warnings.catch_warnings():
        # The browser draws the text, with fonts that Matplotlib need not have.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield Canvas(figsize=(4.8, height), layout="constrained").subplots()


def _svg(axes: Axes, title: str) -> str:
    canvas, text = axes.get_figure(root=True), io.StringIO()
    assert canvas
    canvas.savefig(text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    opening, _, body = text.getvalue().partition("<svg")[2].partition(">")
    box = re.findall(r'viewBox="[^"]*"', opening)[0]
    # Its style sheet and its groups' ids would leak into the page around it.
    body = re.sub(r'(?s)<style.*?</style>|(?<=<g) id="[^"]*"', "", body)
    return f'<svg {box} role="img" aria-label="{escape(harmless(title))}">{body}'
