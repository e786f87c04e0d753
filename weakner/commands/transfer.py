"""Carry English mentions over to a translation, as a silver corpus and a dictionary for another language."""

from weakner.config.transfer import TransferSettings as Options


def run(options: Options) -> None:
    from weakner.spark.transfer import run_transfer

    run_transfer(options)
