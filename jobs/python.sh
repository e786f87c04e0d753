#!/bin/sh
# The `python` of a packed environment: the node's own interpreter, with the packed libraries ahead of its own.
root=$(cd "$(dirname "$0")/.." && pwd)
export PYTHONPATH="$root/lib${PYTHONPATH:+:$PYTHONPATH}"
export OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
exec "python$(cat "$root/python-version")" "$@"
