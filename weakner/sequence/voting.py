"""Combining the mentions of several taggers."""

from collections.abc import Sequence

import numpy as np

from weakner import ragged
from weakner.sequence.spans import is_continuous
from weakner.text.spans import in_order, without_overlaps


def vote(ballots: Sequence[np.ndarray], rule: str) -> np.ndarray:
    """The spans that enough taggers found, scored by their share of the votes.

    In a majority vote the first tagger breaks a tie. Where continuous spans overlap, the one with more votes
    wins, and then the one of the earlier tagger.
    """
    spans = np.concatenate(ballots)
    if not len(spans):
        return spans
    columns = [spans["first"], spans["stop"], spans["label"], *spans["holes"].reshape(len(spans), -1).T]
    order = np.lexsort(columns)
    starts = np.flatnonzero(ragged.is_first(*(column[order] for column in columns)))
    votes, earliest = np.diff(starts, append=len(order)), order[starts]
    with_casting_vote = votes + 0.5 * (earliest < len(ballots[0]))
    rules = {"union": votes > 0, "majority": with_casting_vote > len(ballots) / 2, "agreement": votes == len(ballots)}
    votes, earliest = votes[rules[rule]], earliest[rules[rule]]
    kept = spans.take(earliest)
    kept["score"] = votes / len(ballots)
    whole, priority = is_continuous(kept), votes * len(spans) - earliest
    return in_order(np.concatenate([without_overlaps(kept[whole], priority[whole]), kept[~whole]]))
