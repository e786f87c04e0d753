"""Training in one process, for notes that fit in memory. It gives the same model as Spark does."""

import tempfile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from weakner import ragged
from weakner.config.training import LexiconSettings, ModelSettings
from weakner.errors import WeaknerError
from weakner.mention import MAX_NOTE_LENGTH
from weakner.sequence.fitting.inputs import sample_of
from weakner.store import Folder, check_writable
from weakner.terminology.compiling import compile_lexicon
from weakner.terminology.lexicon import Lexicon
from weakner.training.contexts import TERMS, summarise_terms
from weakner.training.labelling import tally_notes
from weakner.training.labels import FIT_EXAMPLES_PER_TERM, FIT_TERMS, Labels
from weakner.training.sequence import fit_with_tagger
from weakner.training.tally import TALLY


def train_locally(notes: pa.Table, model: str | Path, terminology: LexiconSettings, settings: ModelSettings) -> Folder:
    """`notes` has a `text` column, and may have `person_id`."""
    model = Path(model)
    check_writable(model, "model")
    if "text" not in notes.column_names:
        raise WeaknerError(f"The notes have no column 'text'. Their columns are {', '.join(notes.column_names)}.")
    notes = notes.filter(pc.less_equal(pc.utf8_length(notes["text"].cast(pa.large_string())), MAX_NOTE_LENGTH))
    with tempfile.TemporaryDirectory() as work:
        lexicon = compile_lexicon(terminology, Path(work))
        sample = sample_of(notes["text"].to_pylist()) if settings.chosen_tagger != "subspace" else []
        return fit_with_tagger(lexicon, label_locally(notes, lexicon), sample, settings, model)


def label_locally(notes: pa.Table, lexicon: Lexicon) -> Labels:
    if "person_id" not in notes.column_names:
        notes = notes.append_column("person_id", pa.nulls(len(notes), pa.string()))
    summary = summarise_terms(pa.Table.from_batches(tally_notes(notes.to_batches(), lexicon), TALLY), lexicon)
    summary = summary.sort_by([("occurrences", "descending"), ("term_id", "ascending")])[:FIT_TERMS]
    examples = _exploded(summary, "examples")
    positions = ragged.ranks(examples["term_id"].to_numpy()).astype(np.int32)
    examples = examples.append_column("position", [positions]).filter(positions < FIT_EXAMPLES_PER_TERM)
    return Labels.of(summary.select(TERMS.names), _exploded(summary, "contexts"), examples)


def _exploded(summary: pa.Table, column: str) -> pa.Table:
    lists = summary[column].combine_chunks()
    return pa.Table.from_struct_array(lists.flatten()).append_column(
        "term_id", summary["term_id"].take(pc.list_parent_indices(lists))
    )
