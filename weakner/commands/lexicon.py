"""The first stage of `train`: compile the terminology."""

from weakner.config.training import TrainSettings as Options


def run(options: Options) -> None:
    from weakner.spark.train import run_lexicon

    run_lexicon(options)
