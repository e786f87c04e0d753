"""The third stage of `train`: fit the model to the label tables."""

from weakner.config.training import TrainSettings as Options


def run(options: Options) -> None:
    from weakner.spark.train import run_fit

    run_fit(options)
