import json
import random
import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyspark.ml import Pipeline
from sparknlp.annotator import DependencyParserApproach, PerceptronModel, Tokenizer
from sparknlp.base import DocumentAssembler

import weakner
from weakner import WeaknerError, cli
from weakner.config.training import TrainSettings
from weakner.demo import synthetic_notes
from weakner.spark.nlp import engine, fitting, models
from weakner.spark.nlp.analysis import analyses_of
from weakner.spark.nlp.pipeline import WeaknerEstimator
from weakner.spark.nlp.treebank import Word, read_trees
from weakner.text.batch import Tag
from weakner.text.engine import Engine
from weakner.text.parsed import LONGEST_ANALYSED_NOTE

pytestmark = [pytest.mark.sparknlp, pytest.mark.spark]

NOTE = "😀😀 Nega tosse grave.\n\nIl paziente presenta reumatismo articolare acuto."
AWKWARD = [
    "...", "\n\n.\n\n \n\n", "😀", "╚ ╦ febbre. ╞╟╔╩╤╥ tosse.", "\0\x1c\u00a0.\u200b\n\n\u2028\u00a0", "$1 \\ \"('",
    "a" * 30_000, " " * 30_000 + "a", "\n" * 30_000 + "a", "1." * 1000, "( " * 1000, "febbre " * 1000,
]  # fmt: skip


@pytest.fixture(scope="module")
def loaded(spark, saved_models):
    return models.load_saved(spark, saved_models)


@pytest.fixture(scope="module")
def work(saved_models, tmp_path_factory):
    """Holds `model`, trained from a copy of the Spark NLP models that is gone afterwards."""
    work = tmp_path_factory.mktemp("work")
    pq.write_table(synthetic_notes(40, "it"), work / "notes.parquet")
    (work / "terms.csv").write_text("concept_id,term,semantic_type\nR1,reumatismo acuto,T047\n")
    shutil.copytree(saved_models, work / "copy")
    cli.run([
        "train", "--notes", str(work / "notes.parquet"), "--terminology", "starter", str(work / "terms.csv"),
        "--language", "it", "--engine", "sparknlp", "--sparknlp-models", str(work / "copy"),
        "--model", str(work / "model"),
    ])  # fmt: skip
    shutil.rmtree(work / "copy")
    return work


def heads_of(spark, loaded, text):
    batch = Engine("it").analyse([text], analyses_of(spark, loaded, [text]))
    words = [batch.text_of(index, index + 1) for index in range(len(batch.tokens) - 1)]
    return {word: words[head] for word, head in zip(words, batch.heads, strict=False) if head >= 0}


def test_the_saved_models_have_learnt_the_treebank(spark, loaded, treebank):
    assert min(fitting.accuracy(spark, loaded, read_trees(str(treebank)))) > 0.8


def test_the_parse_lands_on_its_words_after_emoji(spark, loaded):
    expected = {"paziente": "presenta", "reumatismo": "presenta", "articolare": "reumatismo", "acuto": "reumatismo"}
    assert heads_of(spark, loaded, NOTE).items() >= expected.items()


def test_tokens_are_cut_as_in_treebanks(spark, loaded):
    text = "Dell'anca, 4.5 mg (Crohn's) beta-bloccante."
    [found] = analyses_of(spark, loaded, [text]).to_pylist()
    words = [text[begin : end + 1] for begin, end in zip(found["begins"], found["ends"], strict=True)]
    assert " ".join(words) == "Dell' anca , 4.5 mg ( Crohn 's ) beta - bloccante ."


def test_any_text_is_analysed_with_offsets_that_fit_it(spark, loaded):
    chance = random.Random(0)
    pieces = [*"..!?;:,()[]\"'’*-\n\n\r\t  aB1é😀╚\u00a0", "Dr.", "e.g.", "1.", "...", "febbre", "\n\n"]
    texts = AWKWARD + ["".join(chance.choices(pieces, k=chance.randrange(30))) for _ in range(200)]
    for text, found in zip(texts, analyses_of(spark, loaded, texts).to_pylist(), strict=True):
        units = text.encode("utf-16-le")
        edges = list(zip(found["begins"], found["ends"], strict=True))
        words = [units[2 * begin : 2 * end + 2].decode("utf-16-le") for begin, end in edges]
        assert all(word.split() == [word] for word in words), ascii(text[:100])
        assert found["begins"] == sorted(set(found["begins"])), ascii(text[:100])
        assert set(found["heads"]) <= {-1, *found["begins"]}


def test_bad_and_huge_notes_get_a_status_and_the_others_their_mentions(spark, work):
    texts = [NOTE.encode(), None, b"febbre " * LONGEST_ANALYSED_NOTE, b"febbre \xff", *map(str.encode, AWKWARD[:6])]
    pq.write_table(pa.table({"note_id": range(len(texts)), "text": texts}), work / "new.parquet")
    cli.run(["tag", "--model", str(work / "model"), "--notes", str(work / "new.parquet"), "--out", str(work / "out")])
    rows = spark.read.format("delta").load(str(work / "out")).orderBy("note_id").collect()
    assert [row.status for row in rows] == ["ok", "empty", "too_long", "failed"] + ["ok"] * 6
    cough = rows[0].mentions[0]
    assert (cough.begin, cough.negated) == (NOTE.index("tosse"), True)


def test_a_term_is_found_in_two_fragments_over_the_parse(spark, work):
    [row] = weakner.spark.annotate(spark.createDataFrame([(NOTE,)], "text string"), work / "model").collect()
    [mention] = [mention for mention in row.mentions if mention.concept_id == "R1"]
    assert [NOTE[begin:end] for begin, end in mention.spans] == ["reumatismo", "acuto"]


def test_the_estimator_trains_the_papers_method_over_the_parse_and_passes_over_bad_notes(spark, saved_models):
    texts = [*(text.encode() for text in synthetic_notes(40, "it")["text"].to_pylist()), None, b"\xff tosse"]
    notes = spark.createDataFrame([(text,) for text in [*texts, b"tosse " * LONGEST_ANALYSED_NOTE]], "text binary")
    options = {"terminology": "starter", "language": "it", "method": "paper", "engine": "sparknlp"}
    estimator = WeaknerEstimator(options=options | {"sparknlp-models": str(saved_models)})
    notes = notes.selectExpr("CAST(text AS STRING) AS text")
    model = estimator.fit(notes)
    assert model.tagger.needs_spark_nlp
    counts = [row[0] for row in model.transform(notes).selectExpr("size(chunk)").collect()]
    assert sum(counts) > 0
    assert counts[-3:] == [0, 0, 0]


def test_show_and_evaluate_use_the_engine(work, capsys):
    cli.run(["show", "--model", str(work / "model"), "Nega tosse."])
    assert "negated" in capsys.readouterr().out
    gold = {"note_id": "1", "text": "😀 Nega tosse.", "mentions": [{"spans": [[7, 12]], "label": "disorder"}]}
    (work / "gold.jsonl").write_text(json.dumps(gold))
    cli.run(["evaluate", "--model", str(work / "model"), "--gold", str(work / "gold.jsonl"), "--json"])
    assert json.loads(capsys.readouterr().out)["strict"]["f1"] == 1


def test_report_and_review_export_use_the_engine(work, tmp_path):
    (tmp_path / "notes.jsonl").write_text(json.dumps({"note_id": "1", "text": NOTE}))
    sources = ["--model", str(work / "model"), "--notes", str(tmp_path / "notes.jsonl")]
    cli.run(["report", *sources, "--out", str(tmp_path / "report.html")])
    assert "R1" in (tmp_path / "report.html").read_text(encoding="utf-8")
    cli.run(["review-export", *sources, "--tasks", str(tmp_path / "tasks"), "--people", "one"])
    assert any("tosse" in file.read_text(encoding="utf-8") for file in (tmp_path / "tasks").rglob("*.ann"))


def test_a_users_own_tagger_and_parser_may_have_penn_tags_and_any_column_names(spark, treebank, tmp_path):
    penn = {"NOUN": "NN", "ADJ": "JJ", "VERB": "VBZ", "DET": "DT", "ADP": "IN", "PUNCT": "."}
    trees = [[word._replace(tag=penn[word.tag]) for word in tree] for tree in read_trees(str(treebank))]
    fitting.fit_tagger(spark, trees, 3).save(str(tmp_path / "tagger"))
    batch = Engine("en").analyse([NOTE], analyses_of(spark, models.load_saved(spark, tmp_path), [NOTE]))
    assert batch.heads is None
    assert batch.tokens["tag"][-6:-2].tolist() == [Tag.VERB, Tag.NOUN, Tag.ADJ, Tag.ADJ]

    stages = [
        DocumentAssembler().setInputCol("text").setOutputCol("document"),
        Tokenizer().setInputCols("document").setOutputCol("token"),
        PerceptronModel.load(str(tmp_path / "tagger")).setInputCols("document", "token").setOutputCol("pos"),
        DependencyParserApproach().setInputCols("document", "pos", "token").setConllU(str(treebank)),
    ]
    Pipeline(stages=stages).fit(spark.sql("SELECT '' AS text")).stages[-1].save(str(tmp_path / "parser"))
    assert heads_of(spark, models.load_saved(spark, tmp_path), NOTE).keys() & {"articolare", "acuto"}


def test_unknown_tags_and_a_damaged_model_are_refused(spark, tmp_path):
    fitting.fit_tagger(spark, [[Word("a", "S", 0), Word("b", "FF", 1)]], 1).save(str(tmp_path / "tagger"))
    settings = TrainSettings(terminology="starter", engine="sparknlp", sparknlp_models=str(tmp_path))
    with pytest.raises(WeaknerError, match="universal or Penn tags"):
        engine.check_tags(spark, engine.compile_for_engine(settings, tmp_path / "lexicon"))
    (tmp_path / "parser").mkdir()
    with pytest.raises(WeaknerError, match="cannot load parser/"):
        models.load_saved(spark, tmp_path)
