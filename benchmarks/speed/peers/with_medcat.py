"""MedCAT, untrained, with its faster tokenization both to build and to tag."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd
from medcat.cat import CAT
from medcat.cdb import CDB
from medcat.config import Config
from medcat.model_creation.cdb_maker import CDBMaker
from medcat.vocab import Vocab

from benchmarks.speed.peers.terms import read_rows


def build(terms: Path, folder: Path) -> None:
    config = Config()
    config.general.nlp.provider = "spacy"
    config.general.nlp.modelname = "en_core_web_sm"
    config.general.nlp.faster_spacy_tokenization = True
    names = pd.DataFrame(
        [
            (row["concept_id"], row["term"], row["semantic_type"], "P" if row["preferred"] == "1" else "A")
            for row in read_rows(terms)
        ],
        columns=["cui", "name", "type_ids", "name_status"],
    )
    CDBMaker(config).prepare_csvs([names]).save(str(folder), overwrite=True)


def load(folder: Path) -> Callable[[list[str]], int]:
    cat = CAT(CDB.load(str(folder)), Vocab())
    return lambda texts: sum(len(cat.get_entities(text)["entities"]) for text in texts)
