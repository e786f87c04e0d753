"""Spark NLP as a linguistic engine, and weakner as a pyspark.ml stage. `sparknlp` is imported only when it is used."""
