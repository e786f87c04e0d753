"""Which sequence tagger to train on top of a method, and how."""

from typing import Literal

from weakner.config.gold import GoldSettings

Encoding = Literal["disjoint", "repeat"]
Vote = Literal["union", "majority", "agreement"]
Clusters = Literal["kmeans", "dbscan", "none"]


class SequenceSettings(GoldSettings):
    tagger: Literal["subspace", "crf", "memm", "neural", "vote"] = "subspace"
    """`subspace` is the method on its own, whose thresholds --gold tunes. The others learn from its labels and from
    --gold, and `vote` combines all four. With --gold the default is `crf`."""
    vote: Vote = "majority"
    """Keep what any tagger found, what most found (the CRF breaks a tie), or what all found."""
    automatic_labels: bool = True
    """Whether a sequence tagger learns from the method's labels too, or from --gold and the terminology alone."""
    clusters: Clusters = "kmeans"
    """How word embeddings are clustered into features for a sequence tagger."""
    iob: Encoding = "disjoint"
    """How discontinuous and overlapping mentions are learnt: with tags of their own, or by repeating the sentence."""

    @property
    def chosen_tagger(self) -> str:
        return "crf" if self.gold and "tagger" not in self.model_fields_set else self.tagger
