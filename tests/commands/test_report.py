import json
from html.parser import HTMLParser

import pytest

from weakner import WeaknerError, cli
from weakner.config.training import LexiconSettings, ModelSettings
from weakner.demo import synthetic_notes
from weakner.evaluation.report.page import Report, SampleNote, render
from weakner.store import open_folder
from weakner.training.local import train_locally

MARKUP = '<img src=x> & "more"'


class Page(HTMLParser):
    """`text` is what a reader sees, with single spaces."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self._pieces = set(), [], []
        self.feed(html)
        self.text = " ".join(" ".join(self._pieces).split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self._pieces.append(data)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "new" / "report.html"


@pytest.fixture
def report(out):
    def run(model, *options):
        cli.run(["report", f"--model={model}", f"--out={out}", *options])
        return Page(out.read_text(encoding="utf-8"))

    return run


@pytest.fixture
def gold(tmp_path):
    """The model finds the first mention, and misses the second."""
    mentions = [{"spans": [span], "label": "disorder"} for span in ([8, 20], [25, 31])]
    note = {"note_id": "1", "text": "She has hypertension. Mr Quobbe called.", "mentions": mentions}
    (tmp_path / "gold.jsonl").write_text(json.dumps(note))
    return f"--gold={tmp_path}/gold.jsonl"


def test_the_page_shows_what_training_found_and_loads_nothing(report, model):
    page, manifest = report(model), open_folder(model, "model").manifest
    for label in ("disorder", "chemical"):
        term, uses = manifest["findings"][label]["tagged"]["commonest"][0]
        listed, seen = manifest["coverage"][label]["sources"]["starter"]
        first_round = "1 {positives:,} {negatives:,} {added:,}".format(**manifest["rounds"][label][0])
        assert all(row in page.text for row in (f"{term} {uses:,}", f"starter {listed:,} {seen:,}", first_round))
    assert all(address.startswith("#") for address in page.addresses)
    assert not page.tags & {"script", "mark"}


def test_a_method_that_judges_no_terms_still_has_coverage(report, tmp_path):
    settings = ModelSettings(method="dictionary")
    train_locally(synthetic_notes(10), tmp_path / "model", LexiconSettings(terminology="starter"), settings)
    text = report(tmp_path / "model").text
    assert "Coverage by source" in text and "Terms rejected" not in text and "Self-training" not in text


def test_gold_alone_is_scored_but_not_quoted(report, model, gold):
    text = report(model, gold).text
    assert "disorder 2 1 strict 100.0 50.0 66.7 66.7 to 66.7" in text and "missed 1" in text
    assert "Quobbe" not in text


def test_users_text_stays_text(model):
    manifest = open_folder(model, "model").manifest
    manifest["coverage"]["disorder"]["sources"][MARKUP] = [1, 1]
    manifest["findings"]["disorder"]["rejected"]["commonest"] = [[MARKUP, 3, "names the class itself"]]
    page = Page(render(Report("model", manifest, notes=[SampleNote(MARKUP, MARKUP, [])])))
    assert "img" not in page.tags and page.text.count(MARKUP) == 4
    assert f"{MARKUP} names the class itself 3" in page.text


def test_only_a_report_is_overwritten(report, model, out, gold):
    report(model)
    assert "Errors by kind" in report(model, gold).text
    out.write_text("<!DOCTYPE html>\n<p>Mine</p>")
    with pytest.raises(WeaknerError, match="not a weakner report"):
        report(model)
    assert [file.read_text() for file in out.parent.iterdir()] == ["<!DOCTYPE html>\n<p>Mine</p>"]
