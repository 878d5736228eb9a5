"""Reading a score sheet in tests."""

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
