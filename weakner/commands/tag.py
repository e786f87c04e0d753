"""Tag the notes that are new or changed into a Delta table."""

from weakner.config.tagging import TagSettings as Options


def run(options: Options) -> None:
    from weakner.spark.tag_job import run_tag

    run_tag(options)
