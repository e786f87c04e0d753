from importlib.util import find_spec

import pytest

from weakner.config.training import LexiconSettings, ModelSettings
from weakner.demo import synthetic_notes
from weakner.training.local import train_locally

if find_spec("eflomal") is None:  # it needs a C compiler to install
    collect_ignore = ["transfer", "spark/test_transfer.py", "test_notebooks.py"]


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """The folder of a default model of disorders, chemicals and times, trained on the synthetic notes."""
    path = tmp_path_factory.mktemp("model")
    settings = ModelSettings(classes=("disorder", "chemical", "time"))
    train_locally(synthetic_notes(), path, LexiconSettings(terminology="starter"), settings)
    return path
