"""Word embeddings from the raw notes (word2vec), and clusters of them."""

from collections.abc import Sequence

import numpy as np
from gensim.models import Word2Vec
from sklearn.cluster import DBSCAN, MiniBatchKMeans
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize

from weakner.sequence.words import WordKnowledge
from weakner.text.engine import as_strings, read_words, slices
from weakner.text.language import Language
from weakner.text.vocabulary import Vocabulary

DIMENSIONS = 40
FEWEST_USES = 4
MOST_CLUSTERS = 2000
WORDS_PER_CLUSTER = 25
BROAD_CLUSTERS = 48
DENSE_SHARE = 0.2
"""DBSCAN's radius is set so that this share of the words are core points."""


def learn_embeddings(texts: Sequence[str], language: Language, knowledge: WordKnowledge) -> dict[str, np.ndarray]:
    """Unit vectors. Words that the model may not know of are all one word, before word2vec sees them."""
    vocabulary, strings = Vocabulary(language), as_strings(texts)
    names = vocabulary.table(lambda words: np.array(list(map(str, knowledge.identities(words))), object))
    notes = []
    for piece in slices(strings):
        batch = read_words(strings[piece], vocabulary)
        notes += [note.tolist() for note in np.split(names.rows[batch.tokens["word"]], batch.token_starts[1:])[:-1]]
    # One worker, since with more the result depends on their timing.
    model = Word2Vec(vector_size=DIMENSIONS, window=3, min_count=FEWEST_USES, alpha=0.05, epochs=6, workers=1, seed=0)
    model.build_vocab(notes)
    if not len(model.wv):
        return {"vector_keys": np.zeros(0, np.int64), "vectors": np.zeros((0, DIMENSIONS), np.float32)}
    model.train(notes, total_examples=len(notes), epochs=model.epochs)
    keys = np.array([int(name) for name in model.wv.index_to_key])
    order = np.argsort(keys)
    return {"vector_keys": keys[order], "vectors": normalize(model.wv.vectors - model.wv.vectors.mean(axis=0))[order]}


def cluster_words(vectors: np.ndarray, method: str) -> np.ndarray:
    """Each word's narrow cluster and broad cluster, from 1; 0 where it has none."""
    clusters = np.zeros((len(vectors), 2), np.int32)
    narrow = min(len(vectors) // WORDS_PER_CLUSTER, MOST_CLUSTERS)
    if method == "kmeans" and narrow:
        for column, count in enumerate((narrow, min(narrow, BROAD_CLUSTERS))):
            clusters[:, column] = 1 + MiniBatchKMeans(count, batch_size=4096, random_state=0).fit_predict(vectors)
    elif method == "dbscan" and narrow:
        distances = NearestNeighbors(n_neighbors=2).fit(vectors).kneighbors()[0][:, -1]
        clusters[:, 0] = 1 + DBSCAN(float(np.quantile(distances, DENSE_SHARE)), min_samples=3).fit_predict(vectors)
    return clusters
