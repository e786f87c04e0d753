import pytest

from weakner import cli
from weakner.errors import WeaknerError


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--language en --model m --parallel p", "cannot be en"),
        ("--language it --parallel p", "either --model or --gold"),
        ("--language it --model m --parallel p --translator t", "either --parallel or --translator"),
        ("--language it --model m --translator t", "--notes gives the English text"),
    ],
)
def test_an_incomplete_route_is_refused(flags, cause):
    with pytest.raises(WeaknerError, match=cause):
        cli.run(["transfer", "--out", "unused", *flags.split()])
