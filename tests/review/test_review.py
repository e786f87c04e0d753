import re

import pytest

from weakner import WeaknerError, cli
from weakner.formats.document import Document, GoldMention, text_of
from weakner.formats.gold import read_gold
from weakner.mention import Mention, Span
from weakner.review.selection import TaggedNote, choose_sentences
from weakner.review.tasks import control_words, deal, write_tasks
from weakner.text.engine import Engine
from weakner.text.language import get_language

SENTENCES = [
    Document(f"{number}@0", f"Came to us with chest pain {number}.", (GoldMention((Span(22, 26),), "disorder"),))
    for number in range(4)
]


def tagged(note_id, text, **scores):
    mentions = [
        Mention(*word.span(), [Span(*word.span())], word[0], "disorder", scores[word[0]])
        for word in re.finditer("|".join(scores), text)
    ]
    return TaggedNote(note_id, text, mentions)


def test_doubtful_and_varied_sentences_are_chosen_first():
    notes = [
        tagged("a", "😀 Has gout. Has a mass.\r\nAll is well.", gout=0.99, mass=0.5),
        tagged("b", "The mass grew. Has a mass. A cold came on.", mass=0.52, cold=0.7),
    ]
    chosen = choose_sentences(notes, 9, Engine("en"))
    assert [text_of(s.text, s.mentions[0].spans) for s in chosen] == ["mass", "cold", "mass", "gout"]
    assert chosen[1].note_id == "b@27"


@pytest.fixture
def folder(tmp_path):
    """Task 1 goes to all three people, task 2 to the first."""
    write_tasks(deal(SENTENCES, ["one", "two", "three"], 2, 0.5, frozenset({"to"})), ["disorder"], tmp_path)
    return tmp_path


def correct(folder, person, phrase, task="task-001", attentive=True):
    """Mark `phrase` instead of the suggestions, and delete the mark."""
    path = folder / person / f"{task}.ann"
    lines = [] if attentive else [line for line in path.read_text().splitlines() if line.endswith("\tto")]
    for number, found in enumerate(re.finditer(phrase, path.with_suffix(".txt").read_text()), 50):
        lines.append(f"T{number}\tdisorder {found.start()} {found.end()}\t{' '.join(found[0].split())}")
    path.write_text("\n".join(lines))


def merged(folder, *flags):
    cli.run(["review-import", "--tasks", str(folder), *flags])
    return [[text_of(d.text, m.spans) for m in d.mentions] for d in read_gold([folder / "gold.jsonl"])]


def test_the_majority_wins_and_unfinished_tasks_stay_out(folder, capsys):
    for person, phrase in {"one": "pain", "two": "chest pain", "three": "chest pain"}.items():
        correct(folder, person, phrase)
    assert merged(folder) == [["chest pain"]] * 2
    summary = " ".join(capsys.readouterr().out.split())
    assert "one 1 of 2 tasks, 1 of 1 planted errors caught, reliability 0.42" in summary
    assert "one and two strict F1 0.0 on 2 sentences three and two strict F1 100.0" in summary


@pytest.mark.parametrize(("careless", "careful"), [("one", "two"), ("two", "one")])
def test_between_two_people_the_one_who_catches_planted_errors_wins(folder, careless, careful):
    correct(folder, careless, "pain", attentive=False)
    correct(folder, careful, "chest pain")
    assert merged(folder) == [["chest pain"]] * 2


def test_untouched_tasks_are_not_gold_unless_accepted_and_planted_errors_never_are(folder):
    with pytest.raises(WeaknerError, match="is finished"):
        merged(folder)
    assert merged(folder, "--accept-unchecked") == [["pain"]] * 4


def test_a_changed_text_or_a_mention_across_sentences_is_refused(folder):
    correct(folder, "two", r"0\.\s+Came")
    with pytest.raises(WeaknerError, match="past the end of its sentence"):
        merged(folder)
    path = folder / "one" / "task-001.txt"
    path.write_text(path.read_text() + "More.")
    with pytest.raises(WeaknerError, match="not the text that was handed out"):
        merged(folder)


def test_tasks_are_never_written_over(folder):
    with pytest.raises(WeaknerError, match="corrections"):
        write_tasks([], ["disorder"], folder)


def test_a_language_without_word_lists_gets_planted_errors_too():
    sentence = Document("1@0", "Поступил на лечение, есть кашель.", (GoldMention((Span(26, 32),), "disorder"),))
    [task] = deal([sentence], ["one"], 1, 0, control_words(get_language("ru"), [sentence.text]))
    assert text_of(task.text, task.control.spans) == "на"


def test_a_label_keeps_its_spaces(tmp_path):
    sentence = Document("1@0", "Sodium is low.", (GoldMention((Span(0, 6),), "lab test"),))
    write_tasks(deal([sentence], ["one"], 1, 0, frozenset()), ["lab test"], tmp_path)
    merged(tmp_path, "--accept-unchecked")
    assert read_gold([tmp_path / "gold.jsonl"])[0].mentions[0].label == "lab test"
