"""Every sentence in the source is marked, unless only staff, operators or programmers read it."""

import ast
import re
from string import Formatter

import pytest
from django.utils.html import strip_tags

from president.locale.extract import IN_SCRIPT, MARKERS, PACKAGES, ROOT

ENGLISH_FILES = re.compile(
    r"/(admin|migrations|management|review|replay|training)/|^president/(server|db|locale|bots)/"
    r"|/(examples|openapi|metrics|admin_\w+)\.py|^matches/templatetags/|^accounts/notices/sender\.py"
    r"|^president/cli/__init__\.py|/channels/http\.py|/storage/history\.py"
)
# The API's reference, the logs, the admin's labels, and errors that no player is shown.
ENGLISH_CALLS = re.compile(
    r"logger\.\w+|operation|header|example|OpenApi\w+|_values|strings|numbers|models\.\w+|checks\.\w+|TypeVar"
    r"|Undeliverable|Gone|Busy|\w*Damage\w*|(Value|Type|Runtime|Command)Error|ImproperlyConfigured"
    r"|\w+\.add_(argument|parser)"
)
ENGLISH_ARGUMENTS = {"help_text", "description", "help", "context"}
ENGLISH_DEFINITIONS = re.compile(r"__str__|__repr__|Meta|check_\w+_is_\w+|_?(SOME|EXAMPLE)_\w+|_STEP|_TEXT")
# Two words or more that begin as a sentence does, or one that ends as a sentence does.
SENTENCE = re.compile(
    r"^(\{\w*\}\S*|[A-Z][a-z']*,?) ([a-z]+|I)\b|^[A-Z][a-z]+[.!?]$|\b[a-z]{2,} [a-z]+[.!?]$"
)


def files(suffix):
    found = (path for package in PACKAGES for path in (ROOT / package).rglob(f"*{suffix}"))
    names = (path.relative_to(ROOT).as_posix() for path in found)
    return {name: (ROOT / name).read_text() for name in names if not ENGLISH_FILES.search(name)}


def is_marker(node):
    return isinstance(node, ast.Call) and ast.unparse(node.func) in MARKERS


def stays_english(node):
    match node:
        case ast.Expr(value=ast.Constant()) | ast.Assert() | ast.Compare():
            return True
        case ast.Call():
            return ENGLISH_CALLS.fullmatch(ast.unparse(node.func))
        case ast.keyword():
            return node.arg in ENGLISH_ARGUMENTS
        case ast.ClassDef(bases=[base]) if ast.unparse(base).endswith("Choices"):
            return True
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
            return ENGLISH_DEFINITIONS.fullmatch(name)
    return False


def unmarked(node):
    if isinstance(node, ast.JoinedStr):
        text = "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
    else:
        text = node.value if isinstance(node, ast.Constant) else None
    if isinstance(text, str):
        if SENTENCE.search(text):
            yield text
    elif not stays_english(node):
        for child in ast.iter_child_nodes(node):
            if not (is_marker(node) and isinstance(child, ast.Constant)):
                yield from unmarked(child)


def misused(node, in_function=False):
    """Markers that cannot be extracted, that translate on import, or that lack a value."""
    if is_marker(node):
        roles, is_deferred = MARKERS[node.func.id], node.func.id == "N_"
        texts = [getattr(each, "value", None) for each in node.args[: len(roles)]]
        given = {each.arg for each in node.keywords} | ({"count"} if "plural" in roles else set())
        if not all(isinstance(text, str) for text in texts) or not (is_deferred or in_function):
            yield ast.unparse(node)
        elif not is_deferred and None not in given:
            named = {name for text in texts for _, name, _, _ in Formatter().parse(text) if name is not None}
            if named - given:
                yield ast.unparse(node)
    for child in ast.iter_child_nodes(node):
        yield from misused(
            child, in_function or isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
        )


def unmarked_in_script(source):
    code = re.sub(r"(?m)/\*(?s:.*?)\*/|(^|\s)//.*", "", source)
    code = IN_SCRIPT.sub("", re.sub(r'\bcontext: "[^"]*"|new Error\(.*', "", code))
    quoted = re.findall(r'"((?:[^"\\\n]|\\.)*)"', code)
    filled = re.findall(r"`([^`]*)`", code)
    return filter(SENTENCE.search, [*quoted, *(re.sub(r"\$\{[^}]*\}", "{}", each) for each in filled)])


def bare_words(template):
    markup = re.sub(r"\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}", "", template)
    read_out = re.findall(r'\b(?:alt|title|placeholder|aria-label|"description" content)="([^"]*)"', markup)
    return re.findall(r"[A-Za-z]{2,}", " ".join([strip_tags(markup), *read_out]))


def faults(find, suffix=".py", parse=ast.parse):
    return {name: found for name, source in files(suffix).items() if (found := list(find(parse(source))))}


def test_every_sentence_in_python_is_marked():
    assert faults(unmarked) == {}


def test_every_marker_is_used_as_it_must_be():
    assert faults(misused) == {}


def test_every_sentence_in_javascript_is_marked():
    assert faults(unmarked_in_script, ".js", str) == {}


def test_every_word_in_a_template_is_marked():
    assert faults(bare_words, ".html", str) == {}


@pytest.mark.parametrize(
    "source",
    [
        'raise ValidationError("That will not do.")',
        'text = f"{name} leads."',
        'TITLES = {"turn": "Your turn"}',
        'PHRASES = ["Hello!"]',
        '_("{a}", a="Former player")',
        'text = name + " has won."',
    ],
)
def test_an_unmarked_sentence_is_caught(source):
    assert list(unmarked(ast.parse(source)))


@pytest.mark.parametrize(
    "source", ['TITLE = _("Hello!")', 'lambda: _(f"Hello, {name}")', 'lambda: _("Hello, {name}", nmae=1)']
)
def test_a_misused_marker_is_caught(source):
    assert list(misused(ast.parse(source)))


def test_an_unmarked_sentence_in_javascript_is_caught():
    source = '// It is a comment.\nshow(_("It is fine."), "Your turn", `${name} leads.`, "button small");'
    assert list(unmarked_in_script(source)) == ["Your turn", "{} leads."]


def test_a_bare_word_in_a_template_is_caught():
    assert bare_words('<p title="Hi">{% say "Fine" %} {{ name }} there</p>') == ["there", "Hi"]
