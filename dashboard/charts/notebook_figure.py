"""A chart as one Plotly figure, for a Jupyter notebook. Plotly places its words; an export's are set by picture.js."""

from trickbook.dashboard.charts.figures import Figure, unchecked
from trickbook.dashboard.charts.picture import DEFAULT_FINISH, Drawable, Finish, picture
from trickbook.dashboard.charts.text import literal


def titled(chart: Drawable, finish: Finish = DEFAULT_FINISH) -> Figure:
    """The caption and the footer are its subtitle, since Plotly keeps the axes clear of no other text."""
    drawn = picture(chart, finish)
    frame, layout, size = drawn.frame, drawn.figure["layout"], drawn.frame["fontSize"]
    # Plotly wraps nothing. Two letters are about as wide as one is high, and a title's are larger.
    letters = int(1.6 * frame["width"] / size)
    title, under = (
        literal(drawn.title, 2 * letters // 3),
        literal(f"{drawn.caption}\n{drawn.method} · {drawn.footer}", letters),
    )
    subtitle = {"text": under, "font": {"size": size, "color": frame["muted"]}}
    layout["title"] = {
        "text": title or " ",
        "subtitle": subtitle,
        "automargin": True,
        "y": 0.97,
        "pad": {"b": size},
    }
    layout["legend"] |= {"y": 0, "yanchor": "bottom"}
    if frame["rightToLeft"] and "meta" in layout:
        # Left to itself, Plotly counts a cell's direction marks as letters and makes its text tiny.
        for trace in drawn.figure["data"]:
            trace["textfont"]["size"] = layout["meta"]["smallest"]
    lines = 4 + title.count("<br>") + under.count("<br>")
    layout |= {
        "width": frame["width"],
        "height": frame["height"] or round(layout["height"] + 1.4 * size * lines),
    }
    return unchecked(drawn.figure)
