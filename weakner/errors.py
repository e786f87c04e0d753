"""The one error that users are meant to read."""


class WeaknerError(Exception):
    """Bad input or set-up. The message names the cause, and never quotes a note."""
