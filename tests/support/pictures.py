"""Measuring a finished SVG, or the figures of a web page, in the real browser."""

import json

from trickbook.dashboard.charts.export import chrome

_MEASURE = """(holder) => {
  const whole = holder.querySelector("svg").getBoundingClientRect();
  const lines = [...holder.querySelectorAll("text:not(:has(.line)), .line")].map((line) => {
    const box = line.getBoundingClientRect(), { a, b } = line.getScreenCTM();
    const size = parseFloat(getComputedStyle(line).fontSize) * Math.hypot(a, b);
    // A font's box is taller than its letters.
    const [dx, dy] = [box.width, box.height].map((length) => Math.max(0, length / 2 - 0.4 * size));
    const [x, y] = [Math.abs(a) > 0.01 ? 0 : dx, Math.abs(b) > 0.01 ? 0 : dy];
    return { text: line.textContent.trim(), size, slanted: Math.abs(a * b) > 0.01,
             left: box.left + x - whole.left, right: box.right - x - whole.left,
             top: box.top + y - whole.top, bottom: box.bottom - y - whole.top };
  });
  return { width: whole.width, height: whole.height, lines: lines.filter((line) => line.text && line.right > line.left) };
}"""


def _measured(svg):
    return chrome.evaluate(f"""(() => {{
      const holder = document.body.appendChild(document.createElement("div"));
      holder.innerHTML = {json.dumps(svg.text)};
      try {{ return ({_MEASURE})(holder) }} finally {{ holder.remove() }}
    }})()""")


def lines_in(svg):
    return _measured(svg)["lines"]


def faults_in(svg):
    return _faults(**_measured(svg))


def faults_on(page):
    """For each figure of an exported web page that Playwright has open."""
    return [_faults(**figure.evaluate(_MEASURE)) for figure in page.locator(".js-plotly-plot").all()]


def _faults(width, height, lines):
    """Texts that are cut off, overlap or are too small to print."""
    faults = []
    for index, line in enumerate(lines):
        if min(line["left"], line["top"], width - line["right"], height - line["bottom"]) < 0:
            faults.append(f"clipped: {line['text']}")
        if line["size"] < 5:
            faults.append(f"tiny: {line['text']}")
        faults += [f"{line['text']} over {other['text']}" for other in lines[:index] if _overlap(line, other)]
    return faults


def _overlap(first, second):
    if first["slanted"] and second["slanted"]:
        # Parallel labels: their upright boxes overlap, though they do not.
        return abs(first["left"] - second["left"]) + abs(first["top"] - second["top"]) < first["size"]
    return all(
        min(first[high], second[high]) - max(first[low], second[low]) > 0.5
        for low, high in (("left", "right"), ("top", "bottom"))
    )
