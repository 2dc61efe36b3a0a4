"""Everything that linclass says can be translated: read in the source, and heard at the doors."""

import ast
import base64
import re
import tomllib
from pathlib import Path
from string import Formatter
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import linclass
from linclass.cli import main
from linclass.core.messages import speaking
from linclass.examples import WORDED, examples
from tests.awkward import picture_table
from tests.export.test_report import Page
from tests.unreadable import Unreadable, assert_no_english, untidy_table

PACKAGE = Path(linclass.__file__).parent
SOURCES = sorted(PACKAGE.rglob("*.py"))
TEMPLATE_COUNT = {"Message": 1, "Plural": 2}
MESSAGE_ARGUMENT = {
    "InputError": (0, "text"),
    "Note": (1, "text"),
    "Fix": (0, "label"),
    "Progress": (0, "stage"),
}
NOT_SENTENCES = {
    "Message('{first} {second}')",
    "Message('{first}, {second}')",
    "Message(entry[key])",
}
"""What stands between the items of a series, and the examples' words, which have their own test."""


def placeholders(template):
    names = set()
    for _, name, spec, _ in Formatter().parse(template):
        if name is not None:
            names |= {name, *placeholders(spec)}
    return names


def is_literal(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def string_pieces(node):
    """The literal text of an expression that plainly makes a string. Empty if it does not."""
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.JoinedStr(values=parts):
            return ["", *(it.value for it in parts if is_literal(it))]
        case ast.BinOp(left=first, right=second) | ast.IfExp(body=first, orelse=second):
            return string_pieces(first) + string_pieces(second)
        case ast.Call(func=ast.Attribute(value=owner)):
            return string_pieces(owner)
        case ast.Call(func=ast.Name(id="str")):
            return [""]
    return []


def values_of(call, scope):
    """By name. `**values` counts as the one dict that its function writes out under that name."""
    values = {}
    for keyword in call.keywords:
        if keyword.arg:
            values[keyword.arg] = keyword.value
            continue
        assigned = [
            it.value
            for it in ast.walk(scope)
            if isinstance(it, ast.Assign)
            and ast.unparse(it.targets[0]) == ast.unparse(keyword.value)
        ]
        match assigned:
            case [ast.Dict(keys=keys, values=items)] if all(map(is_literal, keys)):
                values |= {key.value: item for key, item in zip(keys, items, strict=True)}
            case _:
                return None
    return values


def template_fault(call, count, scope):
    templates = call.args[:count]
    if not all(map(is_literal, templates)):
        return "the template is not a literal"
    passed = values_of(call, scope)
    if passed is None:
        return "the values are not named"
    used = set().union(*(placeholders(it.value) for it in templates))
    if count == 2:
        used.discard("count")
    if used != passed.keys():
        return f"the template takes {sorted(used)} but is given {sorted(passed)}"
    if any(re.search("[a-z]{2}", text) for it in passed.values() for text in string_pieces(it)):
        return "English is passed as a value"
    return None


def plain_string_fault(call, place, name):
    given = [*call.args[place : place + 1], *(it.value for it in call.keywords if it.arg == name)]
    return "a plain string stands for a message" if any(map(string_pieces, given)) else None


def calls(node, scope):
    """Each with the function that it stands in."""
    if isinstance(node, ast.Call):
        yield node, scope
    for child in ast.iter_child_nodes(node):
        yield from calls(child, node if isinstance(node, ast.FunctionDef) else scope)


def faults(source):
    module = ast.parse(source)
    for node, scope in calls(module, module):
        name, fault = getattr(node.func, "id", None), None
        if name in TEMPLATE_COUNT and ast.unparse(node) not in NOT_SENTENCES:
            fault = template_fault(node, TEMPLATE_COUNT[name], scope)
        elif name in MESSAGE_ARGUMENT:
            fault = plain_string_fault(node, *MESSAGE_ARGUMENT[name])
        if fault:
            yield f"{node.lineno}: {fault}"


def test_every_message_is_a_literal_template_with_its_values():
    found = [
        f"{path.relative_to(PACKAGE)}:{fault}"
        for path in SOURCES
        for fault in faults(path.read_text(encoding="utf-8"))
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("Message(f'Row {row}.')", "not a literal"),
        ("Plural('A row.', 'Rows' + '.', 2)", "not a literal"),
        ("Message('Row {row}.')", "takes ['row']"),
        ("Message('Row.', row=1)", "is given ['row']"),
        ("Message('{x:.{digits}f}', x=1)", "takes ['digits', 'x']"),
        ("Message('Row {row}.', **values)", "not named"),
        ("Message('The {which} rows.', which='first' if early else 'last')", "English"),
        ("values = {'rows': 1}; Message('Row {row}.', **values)", "is given ['rows']"),
        ("InputError('No.')", "plain string"),
        ("InputError(', '.join(names))", "plain string"),
        ("Note('kind', text=f'{name} is blank.')", "plain string"),
        ("Fix(str(label), {})", "plain string"),
    ],
)
def test_the_check_finds_each_kind_of_fault(source, fault):
    (found,) = faults(source)
    assert fault in found


def test_the_examples_words_are_templates_without_values():
    listed = tomllib.loads((PACKAGE / "examples" / "catalogue.toml").read_text(encoding="utf-8"))
    for name, example in examples().items():
        for key in listed[name].keys() & WORDED:
            assert getattr(example, key).template == listed[name][key]
            assert not placeholders(listed[name][key])


TABLES = {
    "two": untidy_table(),
    "three": untidy_table("ΑΒΓ"),
    "apart": "δόση,έκβαση\n1,Α\n2,Α\n3,Α\n7,Β\n8,Β\n9,Β",
    "new": "ηλικία,δόση,τόπος,ημέρα,διπλή\n900,0.5,ω,2024-03-02,1\n,;,β,,1",
    "pixels": re.sub("[a-z]", lambda it: chr(ord(it[0]) - ord("a") + ord("а")), picture_table()),
}


@pytest.fixture
def unreadable(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with speaking(Unreadable()):
        yield


def heard(command, table, status=0):
    result = CliRunner().invoke(main, command.split(), input=TABLES[table], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


@pytest.mark.parametrize(
    ("command", "table", "status"),
    [
        ("inspect -", "two", 0),
        ("train - --cv 3 --choose-C --class-weight balanced --learning-rate 1", "two", 0),
        ("train - --degree 2 --l1-ratio 0.5 --max-iter 2 --guess", "three", 0),
        ("train - --model least-squares --solver sgd --holdout 0 --max-iter 2", "two", 0),
        ("train - --C inf", "apart", 0),
        ("stats -", "two", 0),
        ("stats - --guess", "three", 0),
        ("stats - --show all --crude --per δόση=sd --against δόση", "two", 0),
        ("stats - --show all --test-where δόση>0.8 --guess", "three", 0),
        ("stats - --show all", "apart", 0),
        ("stats - --firth", "apart", 0),
        ("train -", "three", 2),
        ("train - --label ω", "two", 2),
        ("train - --degree 0", "two", 2),
        ("train - --save .", "two", 2),
        ("stats - --firth --guess", "three", 2),
        ("examples softmax-batch", "two", 0),
        ("compare - --weights 1,2,3,4,5,6,7", "two", 0),
    ],
)
def test_the_terminal_speaks_only_the_catalogues_language(unreadable, command, table, status):
    output = heard(command, table, status)
    assert re.search("[а-я]", output)
    assert_no_english(output)


@pytest.mark.parametrize(
    "command",
    ["ωω", "train --ω", "train α β", "predict", "compare -", "train --label", "train --json=1"],
)
def test_so_do_mistakes_in_the_command_line(unreadable, command):
    *_, error = heard(command, "two", 2).splitlines()
    assert re.search("[а-я]", error)
    assert_no_english(error.replace("MODEL.json", ""))


def test_so_do_predictions(unreadable):
    heard("train - --save model.json", "two")
    assert_no_english(heard("predict model.json -", "new"))


@pytest.mark.parametrize("command", ["", *main.commands])
def test_so_does_the_help(unreadable, command):
    syntax = r"--?[\w-]+|\[\S+\]|\S*[A-Z]{2}\S*|\bmain\b"
    text = re.sub(syntax, "", heard(f"{command} --help", "two"))
    typed = {*main.commands, *map(str, linclass.Settings().to_json().values())}
    assert set(re.findall("[A-Za-z]{2,}", text)) <= typed


def svg_text(svg):
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return "\n".join(it.text or "" for it in texts)


@pytest.mark.parametrize(
    ("table", "flags"),
    [
        ("two", "--cv 3 --choose-C"),
        ("three", "--axes δόση,ηλικία --view slice --holdout 0 --guess"),
        ("apart", "--holdout 0"),
        ("pixels", ""),
    ],
)
def test_so_do_the_report_and_its_figures(unreadable, table, flags):
    heard(f"train - {flags} --report report.html", table)
    page = Page(re.sub("<style>.*</style>", "", Path("report.html").read_text("utf-8"), flags=re.S))
    images = [attributes for tag, attributes in page.tags if tag == "img"]
    drawn = [svg_text(base64.b64decode(it["src"].split(",")[1])) for it in images]
    assert len(drawn) > 5
    texts = [*page.texts, *(it["alt"] for it in images), *drawn]
    assert_no_english("\n".join(it for it in texts if it != "slice"))


def test_so_do_a_scripts_comments_and_labels(unreadable):
    heard("train - --cv 3 --script repeat.py", "two")
    lines = Path("repeat.py").read_text(encoding="utf-8").splitlines()
    comments = [it for it in lines if it.startswith("#") and not it.endswith("')")]
    labels = re.findall(r"print\('(.*)'", "\n".join(lines))
    assert (len(comments), len(labels)) == (4, 6)
    assert_no_english("\n".join(comments + labels))
