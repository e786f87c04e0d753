"""The command line: turns flags and a YAML file into a command's settings, and runs it."""

import argparse
import importlib
import pkgutil
import sys
import traceback
import typing
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

import yaml
from pydantic import ValidationError
from pydantic.fields import FieldInfo

import weakner
from weakner import commands
from weakner.errors import WeaknerError


def main() -> None:
    """The `weakner` program."""
    try:
        run(sys.argv[1:])
    except WeaknerError as error:
        sys.exit(f"weakner: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def job() -> None:
    """The entry point for schedulers that take any exit for a failure: it returns, or raises."""
    run(sys.argv[1:])


def run(arguments: Sequence[str]) -> None:
    """Run one command, given as it would be typed."""
    flags = vars(_parser().parse_args(arguments))
    command = all_commands()[flags.pop("command")]
    from_file = _read_config(Path(flags.pop("config")), command) if "config" in flags else {}
    options = _validated(command, from_file | flags)
    try:
        command.run(options)
    except WeaknerError:
        raise
    except OSError as error:
        raise WeaknerError(f"{error.strerror or type(error).__name__}: {error.filename or ''}") from None
    except Exception as error:
        # A library's message may quote the note that it failed on, so only the place is passed on.
        where = "".join(traceback.format_tb(error.__traceback__))
        raise WeaknerError(f"unexpected {type(error).__name__} (its message may quote a note):\n{where}") from None


def all_commands() -> dict[str, ModuleType]:
    """Each command's module, by name."""
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    return {name.replace("_", "-"): importlib.import_module(f"{commands.__name__}.{name}") for name in names}


def options_of(command: ModuleType) -> dict[str, FieldInfo]:
    """A command's options, by the name that they have on the command line."""
    return {(field.alias or name).replace("_", "-"): field for name, field in command.Options.model_fields.items()}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="weakner", description=weakner.__doc__)
    parser.add_argument("--version", action="version", version=weakner.__version__)
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, command in all_commands().items():
        subparser = subparsers.add_parser(
            name, help=command.__doc__, description=command.__doc__, argument_default=argparse.SUPPRESS
        )
        subparser.add_argument("--config", metavar="FILE", help="A YAML file of options. Flags win over it.")
        for option, field in options_of(command).items():
            _add_option(subparser, option, field, positional=option == getattr(command, "POSITIONAL", None))
    return parser


def _add_option(parser: argparse.ArgumentParser, option: str, field: FieldInfo, positional: bool) -> None:
    help_text = (field.description or "").replace("%", "%%")
    origin = typing.get_origin(field.annotation)
    if field.is_required():
        help_text += " Required."
    elif field.default not in (None, (), False, {}) and field.default_factory is None:
        help_text += f" Default: {', '.join(field.default) if origin is tuple else field.default}."
    if positional:
        parser.add_argument(option, nargs="?", help=help_text)
    elif field.annotation is bool:
        action = argparse.BooleanOptionalAction if field.default else "store_true"
        parser.add_argument(f"--{option}", dest=option, action=action, help=help_text)
    elif origin is tuple:
        parser.add_argument(f"--{option}", dest=option, action="extend", nargs="+", metavar="X", help=help_text)
    else:
        choices = typing.get_args(field.annotation) if origin is typing.Literal else None
        parser.add_argument(
            f"--{option}", dest=option, choices=choices, metavar=None if choices else "X", help=help_text
        )


def _read_config(path: Path, command: ModuleType) -> dict[str, Any]:
    """The file's options for this command. Other commands' options may stand there too, so one file serves all."""
    try:
        content = yaml.safe_load(path.read_bytes()) or {}
    except (OSError, ValueError, yaml.YAMLError) as error:
        raise WeaknerError(f"Cannot read the config file {path}: {error}") from None
    if not isinstance(content, dict):
        raise WeaknerError(f"{path} must hold `option: value` lines.")
    values = {str(key).replace("_", "-"): value for key, value in content.items()}
    known = {option for other in all_commands().values() for option in options_of(other)}
    if unknown := sorted(values.keys() - known):
        raise WeaknerError(f"Unknown option in {path}: {', '.join(unknown)}.")
    return {option: value for option, value in values.items() if option in options_of(command)}


def _validated(command: ModuleType, values: dict[str, Any]) -> Any:
    try:
        return command.Options(**{option.replace("-", "_"): value for option, value in values.items()})
    except ValidationError as error:
        problems = [
            f"--{str(problem['loc'][0]).replace('_', '-')}: {problem['msg']}" if problem["loc"] else problem["msg"]
            for problem in error.errors()
        ]
        raise WeaknerError("; ".join(problems).replace("Value error, ", "")) from None
