"""Reading a score sheet in tests."""

import io
import zipfile

from support.importing import read

BOOM = "Nr;Wij;Roem;Zij;Roem\n"

STANDARD = "tarneeb-standard"


def scores(content, rules="amsterdam", **said):
    return [row.problem or row.fields.get("score") for row in read(content, rules, **said)[0]]


def only_deal(content, rules="amsterdam"):
    [row], _ = read(content, rules)
    assert not row.problem
    return row.fields


def match_lengths(content, rules="amsterdam"):
    matches = [row.match for row in read(content, rules)[0] if not row.problem]
    return [matches.count(match) for match in dict.fromkeys(matches)]


def lines(text):
    return text.replace("H|", BOOM).replace("|", "\n")


def ods(rows, of_each_row=""):
    """A file with these cells. One that starts with `<` is XML already."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    texts = (
        "".join(each if str(each).startswith("<") else cell.format(each) for each in row) for row in rows
    )
    body = "".join(f"<table:table-row {of_each_row}>{text}</table:table-row>" for text in texts)
    spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text", "calcext"))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        table = f'<table:table table:name="A">{body}</table:table>'
        archive.writestr("content.xml", f"<office:spreadsheet {spaces}>{table}</office:spreadsheet>")
    return file.getvalue()
