"""Two made-up doubts, so that the doors are tested apart from what the guesses suspect."""

from dataclasses import replace

import linclass.bridge.session
import linclass.experiment.sources
import linclass.read.settled
from linclass.core.messages import Fix, Message, question, quote

TABLE = "age,trust,hope,outcome\n" + "".join(
    f"{20 + row},{1 + row % 7},{1 + row * 3 // 2 % 7},{'yes' if row * row % 5 < 2 else 'no'}\n"
    for row in range(60)
)


def install(assign):
    sources = linclass.experiment.sources
    read, type_ = sources.reading_table, sources.typing_columns

    def reading(source, options, *more):
        table = yield from read(source, options, *more)
        if "AGE" not in table.names or options.encoding:
            return table
        answers = [
            Fix(Message("Unicode"), {"encoding": "utf-8"}),
            Fix(Message("Western"), {"encoding": "cp1252"}),
        ]
        asked = question("encoding", Message("Which encoding?"), answers)
        return replace(table, notes=(*table.notes, asked))

    def typing(table, choices):
        dataset = yield from type_(table, choices)
        said = (*choices.literal, *choices.missing)
        names = [it for it in table.names if it in ("trust", "hope") and it not in said]
        return replace(dataset, notes=(*dataset.notes, *map(_about, names)))

    assign(linclass.read.settled, "reading_table", reading)
    for module in (sources, linclass.bridge.session):
        assign(module, "reading_table", reading)
        assign(module, "typing_columns", typing)


def _about(name):
    answers = [
        Fix(Message("Keep it"), {"literal": (name,)}),
        Fix(Message("Missing"), {"missing": {name: ("7",)}}),
    ]
    return question("code", Message("Is 7 missing in {name}?", name=quote(name)), answers, name)
