"""The pages about the rules say what the engine does."""

import doctest
import inspect
import json
import re
from pathlib import Path

import pytest

from president.cli import record_files, replay
from president.engine import MAX_ROUNDS, PRESETS, RULESETS, Game, Rules, describe_options, narrate
from president.engine.house_rules import EightCut
from president.engine.records import MOST_CARDS

DOCS = Path(__file__).parents[2] / "docs"
NAMES = ["Ana", "Ben", "Cem"]


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def cell(value):
    return f"`{value}`" if isinstance(value, str) else json.dumps(value)


def option_row(option):
    values = {"boolean": "true, false", "card": "a card"}.get(option["type"])
    values = values or ", ".join(map(cell, option.get("choices", []))) or "{} to {}".format(*option["range"])
    classic, *others = [cell(getattr(each.options, option["name"])) for each in RULESETS.values()]
    defaults = [classic, *("" if other == classic else other for other in others)]
    cells = [cell(option["name"]), option["meaning"], values + ", null" * option["nullable"], *defaults]
    return f"| {' | '.join(cells)} |"


def test_the_table_of_options_is_the_engine_s():
    table = page("rules.md").split("## Options")[1].split("\n#")[0]
    header, _, *rows = [line for line in table.splitlines() if line.startswith("|")]
    assert header.endswith(f"| {' | '.join(map(cell, RULESETS))} |")
    assert rows == [option_row(option) for option in describe_options()]


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_each_named_table_is_given_with_its_source(preset):
    text = " ".join(page("rules.md").split(f"- **{preset.label}**: ")[1].split("\n- ")[0].split())
    assert text.startswith(preset.description)
    assert f"({preset.source})" in text


def told(ruleset, story):
    """The engine's account of the deal and the moves that a story mentions."""
    game, events = Game(Rules.of(ruleset, len(NAMES))), []
    game.deal([hand.split() for hand in re.findall(r" gets (.*)\.", story)], events)
    for name, action, cards in re.findall(r"^(\w+) (play|pass)e?s(.*)\.", story, re.MULTILINE):
        game.apply(NAMES.index(name), game.rules.read_move(action, cards.split()), events)
    return "".join(f"{narrate(event.in_full(), NAMES)}\n" for event in events)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_ruleset_s_example_is_played_as_told(ruleset):
    story = blocks(page("rules.md").split(f"## `{ruleset}`")[1], "text")[0]
    assert told(ruleset, story) == story


def test_the_library_s_examples_run():
    session = "\n".join(blocks(page("engine.md"), "pycon"))
    examples = doctest.DocTestParser().get_doctest(session, {}, "engine.md", None, None)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted
    assert not results.failed


def test_the_house_rule_shown_is_the_real_one():
    assert inspect.getsource(EightCut) in blocks(page("engine.md"), "python")


@pytest.mark.parametrize(("as_json", "language"), [(False, "text"), (True, "jsonl")])
def test_the_record_shown_replays_as_shown(tmp_path, capsys, as_json, language):
    text, file = page("records.md"), tmp_path / "match.json"
    file.write_text(blocks(text, "json")[0])
    assert replay.run(str(file), as_json=as_json) == 0
    assert capsys.readouterr().out.strip() == blocks(text, language)[0].strip()


def test_the_stated_limits_are_the_real_ones():
    for limit in (record_files.LARGEST_RECORD, MAX_ROUNDS, MOST_CARDS):
        assert f"| {limit:,} |" in page("records.md")
