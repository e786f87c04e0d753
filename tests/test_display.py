from html.parser import HTMLParser
from io import BytesIO, StringIO, TextIOWrapper

import pytest
from rich.console import Console

from weakner import cli
from weakner.display import to_html, to_terminal
from weakner.errors import WeaknerError
from weakner.mention import Mention, Span


def mention(text, *spans, label="disorder", **facts):
    words = " ".join(text[begin:end] for begin, end in spans)
    return Mention(spans[0][0], spans[-1][1], [Span(*span) for span in spans], words, label, **facts)


def printed(text, mentions, width=120, **options):
    console = Console(file=StringIO(), width=width, **options)
    console.print(to_terminal(text, mentions, width))
    return console.file.getvalue()


class Page(HTMLParser):
    """The text directly inside each kind of element."""

    def __init__(self, markup):
        super().__init__()
        self.open, self.texts, self.attributes = [], {}, set()
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.open.append(tag)
        self.texts.setdefault(tag, [])
        self.attributes |= dict(attributes).keys()

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.texts[self.open[-1]].append(data)


def test_the_terminal_needs_no_colour():
    text = "😀 No chest pain."
    lines = printed(text, [mention(text, (5, 15), negated=True, concept_id="C1", concept_name="Pain")]).splitlines()
    assert lines[0] == "😀 No [chest pain]."
    assert lines[2].split() == ["mention", "label", "concept", "assertion"]
    assert lines[3].split() == ["chest", "pain", "disorder", "C1", "Pain", "negated"]


def test_a_narrow_terminal_keeps_words_whole():
    found = mention("gout", (0, 4), concept_id="MESH:D006073", section="past_medical_history", evidence="terminology")
    assert {"MESH:D006073", "past_medical_history", "terminology"} <= set(printed("gout", [found], width=40).split())


def test_the_terminal_shows_colour():
    assert "\x1b[1;31m[gout]" in printed("gout", [mention("gout", (0, 4))], color_system="standard", no_color=False)


def test_no_mentions():
    assert printed("Well.", []) == "Well.\n\nNo mentions.\n"
    assert Page(to_html("Well.", [])).texts == {"div": ["Well."]}


def test_control_characters_and_markup_stay_text():
    text = "a\x1b[2J\x9b\u202e [red]gout[/red]\rb"
    output = printed(text, [mention(text, (0, 16), evidence="[bold]\x07")])
    assert not set(output) & set("\x1b\x9b\u202e\r\x07")
    assert "[red]gou]t[/red]\nb" in output
    assert "[bold]" in output


def test_discontinuous_and_overlapping_mentions():
    text = "left atrium is dilated"
    mentions = [mention(text, (0, 11), (15, 22)), mention(text, (5, 11), label="anatomy")]
    assert printed(text, mentions).startswith("[left [atrium]] is [dilated]\n")
    page = Page(to_html(text, mentions, table=False))
    assert page.texts["mark"] == ["left ", "atrium", "dilated"]
    assert page.texts["sub"] == ["anatomy", *["of left atrium dilated · disorder"] * 2]
    assert "table" not in page.texts


def test_html_escapes_every_field():
    nasty = '"><script>x</script>&amp;'
    text = f"{nasty} {nasty}"
    page = Page(to_html(text, [mention(text, (0, len(nasty)), label=nasty, concept_name=nasty, evidence=nasty)]))
    assert "script" not in page.texts
    assert page.attributes == {"class", "style", "title"}
    assert page.texts["mark"][0] + page.texts["div"][0] == text
    assert page.texts["td"] == [nasty] * 4


def test_show(model, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    page = tmp_path / "note.html"
    cli.run(["show", "--model", str(model), "--date", "2024-03-10", "--html", str(page), "No fever 3 days ago."])
    for output in (capsys.readouterr().out, page.read_text(encoding="utf-8")):
        assert "negated" in output
        assert "2024-03-07" in output


def test_show_reads_standard_input(model, capsys, pipe):
    pipe("\ufeffHas gout.".encode())
    cli.run(["show", "--model", str(model)])
    assert capsys.readouterr().out.startswith("Has [gout].")


@pytest.mark.parametrize(("content", "message"), [(b"", "Give the text"), (b"caf\xe9", "not valid UTF-8")])
def test_show_refuses_bad_input(pipe, content, message):
    pipe(content)
    with pytest.raises(WeaknerError, match=message):
        cli.run(["show", "--model", "unread"])


def test_show_refuses_an_ambiguous_date():
    with pytest.raises(WeaknerError, match="--date: write the date as YYYY-MM-DD"):
        cli.run(["show", "--model", "unread", "--date", "03/04/2024", "Gout."])


@pytest.fixture
def pipe(monkeypatch):
    return lambda content: monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(content)))
