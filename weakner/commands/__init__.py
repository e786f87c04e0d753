"""One module per command: its docstring is the help, `Options` its settings and `run` its work.

Modules import their work inside `run`, so that `weakner --help` loads neither Numba nor Spark.
"""
