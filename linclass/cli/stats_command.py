"""What `stats` and `evaluate` add to the command line: their flags, files and sections."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from linclass.cli.flags import SettingFlag
from linclass.cli.help import CommandFlag
from linclass.core.jobs import Job
from linclass.core.messages import InputError, Message
from linclass.core.sections import Section
from linclass.experiment.settings import STATISTICS_MODEL

if TYPE_CHECKING:
    from linclass.analyses.statistics import Statistics


class _Analyses(click.Choice[str]):
    """Their names. They are imported on use, since most commands need none of them."""

    def __init__(self) -> None:
        self.case_sensitive = True

    @property
    def choices(self) -> Sequence[str]:  # type: ignore[override]
        from linclass.analyses import in_order

        return [*(it.name for it in in_order()), "all"]


def statistics_flags() -> list[CommandFlag]:
    return [
        SettingFlag("model", STATISTICS_MODEL, "fit"),
        CommandFlag(
            ["--show"],
            Message("Also answer a further question, or all of them."),
            type=_Analyses(),
            multiple=True,
        ),
        CommandFlag(
            ["--table"],
            Message("Save the results table as journals print it."),
            metavar="OUT.html|csv|tex",
            multiple=True,
        ),
        CommandFlag(
            ["--sample-table"],
            Message("Save the table of the sample by outcome."),
            metavar="OUT.html|csv|tex",
            multiple=True,
        ),
        CommandFlag(
            ["--calculator"],
            Message("Print a link to a calculator for this model, on the page at this address."),
            metavar="SITE",
        ),
        CommandFlag(
            ["--plot"],
            Message(
                "What each --figure shows: forest (the default), effect, calibration, roc, "
                "precision-recall, confusion or regions."
            ),
            metavar="ID",
            multiple=True,
        ),
    ]


def table_files(given: Mapping[str, Any]) -> list[tuple[str, str, str]]:
    """Each one's path, table and format, checked before the fit."""
    paths = {"results": given["table"], "sample": given["sample_table"]}
    if not any(paths.values()):
        return []
    from linclass.export.tables import table_format

    return [(path, name, table_format(path)) for name in paths for path in paths[name]]


def source_to_test(given: Mapping[str, Any]) -> Path | None:
    if given["test"] == "-":
        raise InputError(Message("The test table must be a file, not standard input."))
    return None if given["test"] is None else Path(given["test"])


def with_calculator(
    result: list[Section] | dict[str, Any], found: "Statistics", site: str | None
) -> Job[list[Section] | dict[str, Any]]:
    if site is None:
        return result
    from linclass.export.calculator import linking

    link = yield from linking(found)
    if isinstance(result, dict):
        return result | {"calculator": link.on(site)}
    return [
        *result,
        Section(Message("Calculator link"), [link.contents, link.on(site)]),
    ]


def shown_sections(found: "Statistics", show: tuple[str, ...]) -> Job[list[Section]]:
    """The estimates, and then only what was asked for."""
    from linclass.analyses import in_order
    from linclass.analyses.estimates import estimates_section

    sections = [estimates_section(found)]
    for analysis in in_order():
        if {analysis.name, "all"} & {*show} or analysis.is_asked(found):
            sections.append((yield from analysis.answering(found)))
    return sections
