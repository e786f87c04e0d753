"""The other end of `processes.call`. It runs in any environment, so it needs only the standard library."""

import json
import pkgutil
import sys
from pathlib import Path

if __name__ == "__main__":
    function, arguments, result = sys.argv[1:]
    value = pkgutil.resolve_name(f"benchmarks.speed.{function}")(*json.loads(arguments))
    Path(result).write_text(json.dumps(value))
