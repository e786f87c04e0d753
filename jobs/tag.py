"""`weakner tag` for spark-submit, with the same options."""

import sys

from weakner import cli

sys.argv.insert(1, "tag")
cli.main()
