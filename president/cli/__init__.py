"""The `president` command. Django is imported only by the commands that need it."""

import argparse
import json
import os
import sys
from collections.abc import Callable
from importlib.metadata import version

from president.core.i18n import LANGUAGES, lookup

DEFAULT = "(default: %(default)s)"
MORE_COMMANDS = (
    "There are also backup, restore, verify and demo, and Django's own commands, such as migrate and "
    "createsuperuser. `president help` lists them all, and each takes --help."
)


def main() -> None:
    options, words = _data_option().parse_known_args()
    if options.data_dir:
        os.environ["PRESIDENT_DATA_DIR"] = options.data_dir
    parser, commands = _parser()
    if words and words[0] not in commands and not words[0].startswith("-"):
        _run_server("django_command", words=words)
        return
    arguments = parser.parse_args(words or ["--help"])
    if arguments.command == "replay":
        _replay(arguments)
    elif arguments.command == "arena":
        _arena(arguments)
    else:
        del arguments.data_dir
        _run_server(**vars(arguments))


def _data_option() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="president", add_help=False, allow_abbrev=False)
    parser.add_argument(
        "--data-dir",
        metavar="D",
        help="the folder for the secret key and the SQLite database "
        "(default: PRESIDENT_DATA_DIR, or else your user data folder)",
    )
    return parser


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(
        prog="president", description="A server for the card game President.", epilog=MORE_COMMANDS
    )
    parser.add_argument("--version", action="version", version=version("president-server"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, about: str) -> argparse.ArgumentParser:
        shared = [_data_option()]
        return commands.add_parser(name, help=about, description=about, parents=shared, allow_abbrev=False)

    _add_address(command("serve", "migrate, then run the API, the worker and the scheduler"))
    _add_address(command("web", "run only the API"))
    worker = command("worker", "run only the worker, which plays bots and sends notices")
    worker.add_argument(
        "--queue",
        action="append",
        help="default, bots (with reviews), reviews or notices; may be repeated (default: all)",
    )
    command("beat", "run only the scheduler; a site needs exactly one")
    replay = command("replay", "check a record of a match, and tell its play in words")
    replay.add_argument(
        "file", metavar="FILE", help="a record, a .jsonl file of them, or - for standard input"
    )
    replay.add_argument("--json", action="store_true", help="print a line of JSON for each record")
    replay.add_argument(
        "--language", type=_language, metavar="L", help=f"{', '.join(LANGUAGES)} (default: your locale's)"
    )
    _add_contest(command("arena", "play bots against each other, and show how often each wins"))
    return parser, list(commands.choices)


def _add_address(parser: argparse.ArgumentParser) -> None:
    add, workers = parser.add_argument, "web processes; more than one needs Postgres and Redis"
    add("--host", default="127.0.0.1", metavar="H", help=f"where to listen {DEFAULT}")
    add("--port", default=8000, type=_within(0, 65535), metavar="N", help=DEFAULT)
    add("--workers", default=1, type=_within(1, 256), metavar="N", help=f"{workers} {DEFAULT}")


def _add_contest(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("bots", nargs="+", metavar="BOT", help="one a seat: easy, normal, hard, a style, or module:Class")
    add("--ruleset", default="classic", type=str.lower, help=DEFAULT)
    add("--rounds", default=5, type=int, metavar="N", help=f"in each match {DEFAULT}")
    add("--option", default=[], type=_option, action="append", metavar="NAME=VALUE", help="may be repeated")
    add("--matches", default=100, type=_within(1, 1_000_000), metavar="N", help=DEFAULT)
    add("--seed", default=0, type=int, metavar="N", help=f"decides every deal {DEFAULT}")
    add(
        "--jobs", default=os.cpu_count() or 1, type=_within(1, 256), metavar="N", help="(default: one a core)"
    )


def _option(text: str) -> tuple[str, object]:
    name, equals, value = map(str.strip, text.partition("="))
    if not equals:
        raise argparse.ArgumentTypeError("must be NAME=VALUE, such as jokers=2")
    try:
        return name, json.loads(value.lower())
    except ValueError:
        return name, value


def _language(text: str) -> str:
    if code := lookup(text):
        return code
    raise argparse.ArgumentTypeError(f"must be one of {', '.join(LANGUAGES)}")


def _within(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return int(text)

    return number


def _replay(arguments: argparse.Namespace) -> None:
    from president.cli import replay

    sys.exit(replay.run(arguments.file, as_json=arguments.json, language=arguments.language))


def _arena(arguments: argparse.Namespace) -> None:
    from president.bots import arena

    options = {"rounds": arguments.rounds, **dict(arguments.option)}
    contest = arena.Contest(tuple(arguments.bots), arguments.ruleset, options, arguments.seed)
    sys.exit(arena.run(contest, arguments.matches, arguments.jobs))


def _run_server(command: str, **arguments: object) -> None:
    """Calls that function of `president.server.run`. What the operator can put right gets no traceback."""
    from django.core.exceptions import ImproperlyConfigured
    from django.db import OperationalError

    from president.server import run

    try:
        getattr(run, command)(**arguments)
    except ImproperlyConfigured as error:
        sys.exit(f"president: {error}")
    except OperationalError as error:
        sys.exit(f"president: Cannot use the database: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
