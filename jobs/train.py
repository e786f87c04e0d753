"""`weakner train` for spark-submit, with the same options."""

import sys

from weakner import cli

sys.argv.insert(1, "train")
cli.main()
