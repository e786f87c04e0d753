"""The second stage of `train`: label the notes into Delta tables."""

from weakner.config.training import TrainSettings as Options


def run(options: Options) -> None:
    from weakner.spark.train import run_label

    run_label(options)
