"""A short Python script that repeats a run, or the statistics.

Whatever came from the user enters it through `repr` alone, and never in a comment.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from linclass.core.messages import Message
from linclass.core.text import printable
from linclass.examples import find_example
from linclass.experiment.headline import fold_count
from linclass.experiment.run import Run
from linclass.export.script_tables import Tables, to_write
from linclass.read import Source
from linclass.terms.naming import INTERCEPT

if TYPE_CHECKING:
    from linclass.experiment.estimation import Estimation

_THE_REPORT = Message("Every sentence and table of the report.")


def script(
    result: "Run | Estimation",
    example: str | None = None,
    file_name: str | None = None,
    text: str | bytes | None = None,
    test: Path | str | bytes | None = None,
) -> str:
    """The table is the example or, failing that, `text` written into the script, or the file.

    The test table is written in too, unless it is a path.
    """
    dataset, settings = result.prepared.dataset, result.settings
    table = None if example else Path(file_name) if text is None and file_name else text
    given = Tables(table, test, settings)
    tables = to_write(given, dataset, None if test is None else result.model)
    changes = tables.settings.changes(find_example(example).settings if example else None)
    if not example and dataset.label:
        # Named, so that the script means the same when the table has more rows.
        changes = {"label": dataset.label.name} | changes

    lines = [_comment(Message("Repeats a linclass run. It needs the linclass package.")), ""]
    if isinstance(table, Path) or isinstance(test, Path):
        lines += ["from pathlib import Path", ""]
    lines += ["import linclass", ""]
    lines += _table_lines("TABLE", tables.table, tables.table is not table)
    lines += _table_lines("TEST", tables.test, tables.test is not test)
    arguments = [f"example={example!r}" if example else "TABLE"]
    arguments += [f"{name}={_literal(name, value)}" for name, value in changes.items()]
    arguments += ["test=TEST"] * (test is not None)
    call = [*(f"    {argument}," for argument in arguments), ")", ""]
    if not isinstance(result, Run):
        return "\n".join([*lines, "found = linclass.stats(", *call, *_statistics_lines(), ""])
    if caveat := _caveat(result):
        lines.append(_comment(caveat))
    return "\n".join([*lines, "run = linclass.train(", *call, *_result_lines(result), ""])


def _table_lines(name: str, table: Source | None, is_rewritten: bool) -> list[str]:
    if isinstance(table, Path):
        advice = Message("Change this path if the table is somewhere else.")
        return [_comment(advice), f"{name} = Path({str(table)!r})", ""]
    if not isinstance(table, str | bytes):
        return []
    how = Message("Cells that the model does not use are written as x, and groups are numbered.")
    return [*[_comment(how)] * is_rewritten, f"{name} = (", *_literal_lines(table), ")", ""]


def _statistics_lines() -> list[str]:
    return [
        _comment(_THE_REPORT),
        "print(linclass.report_text(found))",
        "",
        _comment(Message("To keep the results:")),
        "# found.save('model.json')",
        "# linclass.save_table(found, 'results.html')",
        "# linclass.save_figure(found, 'forest.svg')",
        "# linclass.save_report(found, 'report.html')",
    ]


def _caveat(run: Run) -> Message | None:
    """Why the script will not give the weights that are on show."""
    if run.typed or run.typed_at:
        return Message(
            "Some weights had been typed over. This script gives the fitted ones instead."
        )
    if run.step.ending is None:
        return Message(
            "The run was paused at iteration {iteration:,}. This script trains to the end.",
            iteration=run.step.iteration,
        )
    return None


def _result_lines(run: Run) -> list[str]:
    validated = _printing(Message("Cross-validated accuracy:"), "run.cv_accuracy")
    return [
        _printing(Message("Hold-out accuracy:"), "run.holdout_accuracy"),
        _printing(Message("Training accuracy:"), "run.train_accuracy"),
        _printing(Message("Baseline accuracy:"), "run.baseline_accuracy"),
        *([validated] if fold_count(run.prepared, run.settings) else []),
        _printing(Message("Weights for these classes:"), "run.model.coef_names"),
        _printing(INTERCEPT, "run.intercept"),
        "for term, weights in zip(run.terms, run.coef.T):",
        "    print(repr(term), weights)",
        "",
        _comment(_THE_REPORT),
        "print(linclass.report_text(run))",
        "",
        _comment(Message("To keep the results:")),
        "# run.save('model.json')",
        "# linclass.save_figure(run, 'regions.svg')",
        "# linclass.save_report(run, 'report.html')",
    ]


def _comment(message: Message) -> str:
    return f"# {printable(str(message))}"


def _printing(label: Message, expression: str) -> str:
    return f"print({str(label)!r}, {expression})"


def _literal(name: str, value: object) -> str:
    return 'float("inf")' if (name, value) == ("C", "inf") else repr(value)


def _literal_lines(text: str | bytes) -> list[str]:
    # A string of one line would be taken for a file's name.
    if isinstance(text, str) and "\n" not in text:
        text += "\n"
    return [f"    {line!r}" for line in text.splitlines(keepends=True)]
