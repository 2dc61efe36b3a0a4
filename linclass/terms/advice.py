"""What to say of a formula that cannot be parsed, and how to mend it.

Many slips are habits from R, patsy or Stata, so those are named.
"""

import re

from linclass.core.messages import Fix, Message, listed, quote, quoted_list, sentences
from linclass.read import Table
from linclass.terms.factors import Function, functions
from linclass.terms.factors.factor import spelled_name
from linclass.terms.formula import FormulaError, Span, mistake, rewritten, write_instead

_AS_CATEGORY = ("factor", "as.factor", "c", "category")
_SAME_AS = {"**": "^", ",": "+", ";": "+", "&": "+", "、": "+", "×": "*", "#": ":", "²": "^2"}


def removing(text: str, span: Span) -> Fix:
    label = Message("Remove {text}", text=quote(text[slice(*span)]))
    return Fix(label, rewritten(text, (span, "")))


def likelier_mistake(text: str, span: Span, table: Table) -> FormulaError | None:
    """Parsing stopped at `span`. The cause may be a name that was cut up there, or a label."""
    awkward = sorted((it for it in table.names if spelled_name(it) != it), key=len, reverse=True)
    present = [re.escape(name) for name in awkward if name.casefold() in text.casefold()]
    if present:
        names = "|".join(present)
        pattern = rf"""(?i)`[^`]*`|(?<![\w.])(["']?)({names})\1(?![\w.])"""
        bare = [it for it in re.finditer(pattern, text) if it[2]]
        for found in bare:
            if found.start() <= span[0] < found.end():
                mends = ((it.span(), spelled_name(it[2])) for it in bare)
                fix = Fix(
                    Message("Write {text}", text=spelled_name(found[2])), rewritten(text, *mends)
                )
                cause = Message("The name {name} needs backticks around it.", name=quote(found[2]))
                return mistake(text, found.span(), cause, fix)
    left, tilde, right = text.partition("~")
    if tilde and span[0] <= len(left):
        cause = Message("The terms are only what follows ~. The label is a setting of its own.")
        settings, fix = {"terms": right.strip() or None}, removing(text, (0, len(left) + 1))
        if (label := table.find(left.strip().strip("`"))) is not None:
            name = table.names[label]
            fix = Fix(
                Message("Predict {name} from these terms", name=quote(name)),
                settings | {"label": name},
            )
        return mistake(text, (0, len(left) + 1), cause, fix)
    return None


def unknown_column(text: str, span: Span, name: str, table: Table) -> FormulaError:
    from difflib import get_close_matches

    shifted = re.compile(r"([\d.]+)\s*\+\s*([\w.]+|`[^`]*`)(?=\s*\))").match(text, span[0])
    if shifted and re.search(r"(?i)log\s*\(\s*$", text[: span[0]]):
        cause = Message("In a log, the column comes first.")
        turned = write_instead(text, [shifted.span()], f"{shifted[2]} + {shifted[1]}")
        return mistake(text, shifted.span(), cause, turned)
    if name.endswith("²") and table.find(name[:-1]) is not None:
        return stray_mark(text, (span[1] - 1, span[1]), "²", None)
    if name in ("0", "1") and re.match(r"\s*\|", text[span[1] :]):
        cause = Message("There are no random effects. Rows that belong together take a group.")
        return mistake(text, span, cause)
    if name in ("0", "1"):
        cause = Message("Every model has an intercept, so the terms do not mention it.")
        return mistake(text, span, cause, *_without_its_plus(text, span))
    if name == ".":
        cause = Message("A dot does not stand for the columns. Name them, or give no terms.")
        return mistake(text, span, cause, Fix(Message("Use every column"), {"terms": None}))
    folded = {other.casefold(): other for other in table.names}
    starting = [other for other in folded if other.startswith(name.casefold())]
    close = dict.fromkeys([*get_close_matches(name.casefold(), folded), *starting])
    fixes = [write_instead(text, [span], spelled_name(folded[it])) for it in list(close)[:3]]
    unknown = Message("There is no column {name}.", name=quote(name))
    if close:
        hint = Message("The nearest name is {name}.", name=quote(folded[next(iter(close))]))
    else:
        hint = Message("The columns are {names}.", names=quoted_list(table.names))
    return mistake(text, span, sentences(unknown, hint), *fixes)


def _without_its_plus(text: str, span: Span) -> list[Fix]:
    after = re.compile(r"\s*\+\s*").match(text, span[1])
    before = re.search(r"\s*\+\s*$", text[: span[0]])
    if after:
        return [removing(text, (span[0], after.end()))]
    return [removing(text, (before.start(), span[1]))] if before else []


def unknown_function(text: str, plain: str, span: Span, table: Table) -> FormulaError:
    """`plain` is the text with its full-width marks made ordinary."""
    from difflib import get_close_matches

    name = text[slice(*span)]
    call = re.compile(r"\s*\(([^()]*)\)").match(plain, span[1])
    whole, inside = (span[0], call.end() if call else span[1]), call[1].strip() if call else ""
    column = table.find(inside.strip("`"))
    if name.casefold() in _AS_CATEGORY and column is not None:
        cause = Message("A column's kind is a setting of its own, so the terms need only its name.")
        label = Message("Take {name} as categories", name=quote(table.names[column]))
        settings = rewritten(text, (whole, inside)) | {"categorical": (table.names[column],)}
        return mistake(text, whole, cause, Fix(label, settings))
    if name == "I" and re.fullmatch(r"[^*+]+\^\s*\d+", inside):
        cause = Message("A power is written without I().")
        return mistake(text, whole, cause, write_instead(text, [whole], inside))
    meant = {alias: it.kind for it in functions() for alias in (it.kind, *it.aliases)}
    close = get_close_matches(name.casefold(), meant, n=1)
    cause = Message(
        "There is no function {name}. The functions are {known}.",
        name=quote(name),
        known=listed([*(it.usual("x").spelled() for it in functions()), "poly(x, 2)"]),
    )
    return mistake(text, span, cause, *(write_instead(text, [span], meant[it]) for it in close))


def unclosed_call(
    text: str, opening: Span, start: int, function: type[Function], column: str, arguments: str
) -> FormulaError:
    """The bracket is best closed after as much as makes a whole call."""
    ends = (it.start() for it in re.finditer(r"\s*(?:[+*:]|$)", arguments))
    whole = [
        end for end in ends if not isinstance(function.called(column, arguments[:end]), Message)
    ]
    at = len(text[: start + whole[-1]].rstrip()) if whole else len(text)
    closed = Fix(Message("Close it"), rewritten(text, ((at, at), ")")))
    return mistake(text, opening, Message("A bracket is never closed."), closed)


def power_of_brackets(text: str, brackets: Span, exponent: Span) -> FormulaError:
    cause = Message(
        "Only one column can be raised to a power. For every pair of several, multiply the "
        "brackets by themselves."
    )
    twice = "*".join([text[slice(*brackets)]] * 2)
    whole = brackets[0], exponent[1]
    return mistake(text, whole, cause, write_instead(text, [whole], twice))


def stray_mark(text: str, span: Span, mark: str, otherwise: Message | None) -> FormulaError:
    if mark in "\"'" and (pair := re.compile(r"""(["'])(.+?)\1""").match(text, span[0])):
        cause = Message("An awkward name goes in backticks, not in quotes.")
        return mistake(
            text, pair.span(), cause, write_instead(text, [pair.span()], spelled_name(pair[2]))
        )
    if mark == "-":
        cause = Message("Nothing can be subtracted. List only the terms that are wanted.")
        return mistake(text, span, cause)
    if mark == "`":
        return mistake(text, span, Message("A backtick is never closed."), removing(text, span))
    if otherwise is None and mark in _SAME_AS:
        cause = Message(
            "The terms take {right} in place of {wrong}.", right=_SAME_AS[mark], wrong=quote(mark)
        )
        return mistake(text, span, cause, write_instead(text, [span], _SAME_AS[mark]))
    if otherwise is None and mark == ")":
        otherwise = Message("A bracket is closed that was never opened.")
    cause = otherwise or Message("{mark} has no meaning here.", mark=quote(mark))
    # Without the mark in age>30, the two would run together.
    is_between = re.fullmatch(r"[\w`)]\S[\w`(]", text[max(0, span[0] - 1) : span[1] + 1])
    can_go = bool(mark) and (otherwise is not None or not is_between)
    return mistake(text, span, cause, *[removing(text, span)] * can_go)
