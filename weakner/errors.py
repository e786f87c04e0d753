"""The one error that users are meant to read, and the refusals that folders, tables and exports share."""


class WeaknerError(Exception):
    """Bad input or set-up. The message names the cause, and never quotes a note."""


def not_ours(place: object, kind: str) -> WeaknerError:
    return WeaknerError(f"{place} exists and is not a weakner {kind}, so it is left alone. Choose another place.")


def check_format_version(place: object, found: int, newest_known: int) -> None:
    if found > newest_known:
        raise WeaknerError(
            f"{place} has format version {found}, and this weakner reads up to {newest_known}. Upgrade weakner."
        )
