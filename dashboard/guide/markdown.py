"""An author's Markdown. HTML in it stays text, and it loads no images."""

import re

from markdown_it import MarkdownIt

_READER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")
_CODE_OR_MARKUP = re.compile(
    r"(?<![\\`])(`+)(?!`)[^\n]*?(?<!`)\1(?!`)|\\.|<(?=[A-Za-z/!?])(?!https?://[^\s<>]*>)|!(?=\[)"
)


def as_html(text: str) -> str:
    return f'<div class="text">{_READER.render(text)}</div>'


def made_safe(text: str) -> str:
    """Markdown that other readers, which do allow HTML and images, show as `as_html` does."""
    code = {
        line
        for token in _READER.parse(text)
        if token.type in ("fence", "code_block") and token.map
        for line in range(*token.map)
    }
    return "\n".join(
        line
        if index in code
        else _CODE_OR_MARKUP.sub(lambda found: "\\" * (len(found[0]) == 1) + found[0], line)
        for index, line in enumerate(re.split(r"\r\n?|\n", text))
    )


def quoted(text: str) -> str:
    """Plain text as one line of Markdown."""
    return re.sub(r"[\\`*_\[\]<>&#|~$]", r"\\\g<0>", " ".join(text.split()))
