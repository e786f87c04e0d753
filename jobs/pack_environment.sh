#!/bin/sh
# Packs weakner and its dependencies for spark-submit --archives. Spark brings its own pyspark.
# Usage: [PYTHON=python3.11] jobs/pack_environment.sh [dist/environment.tar.gz] [more pip requirements]
# Run it on the nodes' operating system, with the nodes' version of Python.
set -eu
project=$(cd "$(dirname "$0")/.." && pwd)
archive=${1:-dist/environment.tar.gz}
[ $# -eq 0 ] || shift
python=${PYTHON:-python3}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
root=$scratch/environment

"$python" -m venv "$scratch/installer"
# The versions are those of the driver's .venv: executors refuse to tag with another stemmer or lemmatiser.
"$scratch/installer/bin/pip" install --quiet --disable-pip-version-check --no-compile --target "$root/lib" \
    --constraint "$project/requirements.lock" "$project" pandas "$@"
"$python" -c 'import sys; print("%d.%d" % sys.version_info[:2])' >"$root/python-version"
mkdir -p "$root/bin" "$(dirname "$archive")"
install -m 755 "$project/jobs/python.sh" "$root/bin/python"
tar -C "$root" -czf "$archive" .
echo "Packed $archive for Python $(cat "$root/python-version")"
