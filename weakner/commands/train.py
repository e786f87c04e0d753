"""Train a tagger from raw notes and a terminology."""

from weakner.config.training import TrainSettings as Options


def run(options: Options) -> None:
    from weakner.spark.train import run_train

    run_train(options)
