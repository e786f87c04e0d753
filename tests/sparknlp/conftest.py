"""A session with Spark NLP's jars, and models trained on a small made-up treebank. `.ci/sparknlp` runs these tests."""

import importlib.util
import random

import pytest

from weakner import cli
from weakner.config.spark import SparkSettings

collect_ignore_glob = [] if importlib.util.find_spec("sparknlp") else ["test_*.py"]

QUICK = (
    "spark.driver.extraJavaOptions=-XX:TieredStopAtLevel=1",
    "spark.sql.codegen.wholeStage=false",
    "spark.sql.shuffle.partitions=1",
)
WORDS = {
    "NOUN": "reumatismo dolore edema paziente torace ginocchio diabete quadro febbre tosse",
    "ADJ": "articolare acuto cronico renale grave lieve destro polmonare",
    "VERB": "presenta riferisce nega mostra",
    "DET": "il un",
    "ADP": "con per",
    "PUNCT": ".",
}


def made_up_tree(chance):
    """Each word's tag and head. Where a preposition's phrase hangs is left to chance, as Spark NLP's parser rounds its
    weights down and learns nothing from a grammar on which it stops making mistakes."""
    words = []

    def noun_phrase(head, *before):
        noun = len(words) + len(before) + 1
        words.extend([*((tag, noun) for tag in before), ("NOUN", head), *[("ADJ", noun)] * chance.randrange(3)])
        return noun

    def determiner():
        return ["DET"] * chance.randrange(2)

    subject = noun_phrase(0, *determiner()) if chance.random() < 0.7 else None
    verb = len(words) + 1
    if subject:
        words[subject - 1] = ("NOUN", verb)
    words.append(("VERB", 0))
    noun = noun_phrase(verb, *determiner())
    for _ in range(chance.randrange(3)):
        noun = noun_phrase(chance.choice([verb, noun]), "ADP", *determiner())
    return [*words, ("PUNCT", verb)]


@pytest.fixture(scope="session")
def spark():
    from weakner.spark.nlp.library import package
    from weakner.spark.session import spark_session

    with spark_session(SparkSettings(master="local[1]", spark_conf=QUICK), [package()]) as session:
        yield session


@pytest.fixture(scope="session")
def treebank(tmp_path_factory):
    chance, path = random.Random(0), tmp_path_factory.mktemp("treebank") / "made-up.conllu"
    with path.open("w", encoding="utf-8") as file:
        for _ in range(300):
            for number, (tag, head) in enumerate(made_up_tree(chance), 1):
                print(number, chance.choice(WORDS[tag].split()), "_", tag, tag, "_", head, *"___", sep="\t", file=file)
            print(file=file)
    return path


@pytest.fixture(scope="session")
def saved_models(spark, treebank, tmp_path_factory):
    out = tmp_path_factory.mktemp("saved") / "models"
    cli.run(["fit-sparknlp", "--treebank", str(treebank), "--held-out", str(treebank), "--out", str(out)])
    return out
