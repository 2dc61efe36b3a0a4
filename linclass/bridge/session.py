"""What the worker remembers between calls. Each stage is redone only when its settings change."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar, cast

from linclass.bridge.renaming import (
    KnownColumn,
    following_names,
    known_columns,
    without_lost_columns,
)
from linclass.bridge.second_table import TestTable, preparing_with_test
from linclass.bridge.slices import RunningJobs, SharedJob
from linclass.bridge.table_replies import (
    Failure,
    PreparedSummary,
    TableSummary,
    prepared_summary,
    table_summary,
)
from linclass.bridge.typed_weights import Restart, Segment, following
from linclass.bridge.wire import reply
from linclass.codebook import ColumnChoices, Dataset
from linclass.core.jobs import Job
from linclass.core.messages import InputError, Message, Note
from linclass.core.questions import OpenQuestions, open_questions
from linclass.examples import Example, find_example
from linclass.experiment.headline import fold_count, validating
from linclass.experiment.prepared import Prepared, preparing_rows
from linclass.experiment.run import SHOW_TRAINED, Run
from linclass.experiment.settings import OPTIONS, STAGE_OF, STAGES, Settings
from linclass.experiment.sources import column_choices, settled_dataset, without_questions
from linclass.experiment.training import Training
from linclass.experiment.validation import Validation
from linclass.guess import typing_columns
from linclass.migrations.lessons import following_older_rules
from linclass.present.views import View, within_reach
from linclass.read import Form, ReadOptions, SheetError, Table, read_table, reading_table
from linclass.terms.formula import FormulaError

if TYPE_CHECKING:
    from linclass.bridge.estimates import KeptEstimates
    from linclass.bridge.kept_surface import KeptSurface
    from linclass.experiment.estimation import Estimation

T = TypeVar("T")


@reply
class Setup:
    """As far as the settings let the table get."""

    table: TableSummary | None = None
    prepared: PreparedSummary | None = None
    example_text: str | None = None
    error: Failure | None = None
    form: Form | None = None
    """Known even if a workbook's sheet cannot be read, so that another can be chosen."""
    known: list[KnownColumn] | None = None
    renamed: dict[str, object] | None = None
    """The settings that have changed to follow columns with new names."""
    questions: Sequence[Note] = ()
    """Those that are open. All else here stands as their first answers say."""


class ReadAhead(NamedTuple):
    """A file or a paste that was tried, kept so that opening it need not read it again."""

    data: bytes | str
    options: ReadOptions
    table: Table
    ticket: int | None = None
    """The page's number for the file."""


@reply
class Trained:
    """Training has got as far as was asked, or to its end."""

    finished: bool
    iteration: int | None


class StageCache:
    """What each stage made, kept until a setting of that stage or an earlier one changes."""

    def __init__(self) -> None:
        self._made: dict[str, tuple[object, Any]] = {}

    def get(self, stage: str, settings: Settings, make: Callable[[], T], also: object = None) -> T:
        """`also` is anything else that the stage depends on."""
        stages = list(STAGES)[: list(STAGES).index(stage) + 1]
        key = also, [getattr(settings, name) for name in OPTIONS if STAGE_OF[name] in stages]
        if stage not in self._made or self._made[stage][0] != key:
            # Letting go of later stages first keeps two copies of a large table out of memory.
            self._made = {name: self._made[name] for name in stages[:-1] if name in self._made}
            self._made[stage] = key, make()
        return cast(T, self._made[stage][1])

    def forget(self, stage: str) -> None:
        del self._made[stage]


class Session:
    def __init__(self) -> None:
        self.source: str | bytes = ""
        self.example: Example | None = None
        self.file_name: str | None = None
        self.settings = Settings()
        self.jobs = RunningJobs()
        self.dataset: Dataset | None = None
        self.questions: Sequence[Note] = ()
        self.fit: Training | Estimation | None = None
        self.validation: SharedJob[Validation | None] | None = None
        self.shown: tuple[Run, View] | None = None
        self.held: Run | None = None
        """The run in the picture while a point is held."""
        self.read_ahead: ReadAhead | None = None
        self.surface: KeptSurface | None = None
        self.test: TestTable | None = None
        self._estimates: KeptEstimates | None = None
        self._cache = StageCache()

    def open(
        self,
        kind: Literal["example", "text", "file"],
        example: str | None = None,
        name: str | None = None,
        data: bytes = b"",
    ) -> None:
        self._let_go()
        self._cache, self._estimates, self.test = StageCache(), None, None
        self.example = find_example(example) if example else None
        self.file_name = name
        self.source = data.decode() if kind == "text" else data

    def open_tried(self, ticket: int, name: str | None = None) -> bool:
        """Opens the file if it is still here, since copying a large one takes long."""
        ahead = self.read_ahead
        if not ahead or ahead.ticket != ticket or isinstance(ahead.data, str):
            return False
        self.open("file", name=name, data=ahead.data)
        return True

    def open_test(
        self, kind: Literal["text", "file"] | None, name: str | None = None, data: bytes = b""
    ) -> None:
        """It holds from the next `configure` until another table is opened."""
        self.test = TestTable(name, data.decode() if kind == "text" else data) if kind else None

    def source_for(self, settings: Settings) -> str | bytes:
        """A generated example's table depends on the settings."""
        if self.example and not self.example.served_file:
            return self.example.source(settings)
        return self.source

    def expect_file(self) -> None:
        """Reading a tiny file loads all that reading any file needs."""
        read_table(b"x,y\n1,2\n")

    def configure(
        self, settings: dict[str, object], known: Sequence[KnownColumn] = ()
    ) -> Job[Setup]:
        """A fault in the settings still leaves the table on show, so that it can be mended."""
        self._let_go()
        setup, cache = Setup(), self._cache
        try:
            chosen = following_older_rules(Settings().updated(settings | {"limit_factor": 1}))
            self.source = self.source_for(chosen)
            if self.example and isinstance(self.source, str):
                setup.example_text = self.source
            read = partial(self._reading, self.source, chosen.read_options())
            reading = cache.get("reading", chosen, lambda: SharedJob(read), self.source)
            table = yield from reading.finishing()
            followed = following_names(chosen, known, table)
            setup.form, renamed = table.form, followed.changes(chosen)
            self.settings = chosen = without_lost_columns(followed, table)
            # The wrong sheet, say, would explain an error in the columns.
            setup.questions = open_questions(table.notes, vars(chosen))

            try:
                choices = column_choices(table, chosen)
            except FormulaError:
                choices = chosen.column_choices()  # The mistake is raised again with the terms.
            typing = partial(_typing, table, choices, chosen, bool(self.example))
            dataset = yield from cache.get(
                "columns", chosen, lambda: SharedJob(typing), choices
            ).finishing()
            self.dataset, setup.table = dataset, table_summary(dataset)
            self.questions = setup.questions = open_questions(dataset.notes, vars(chosen))
            setup.known, setup.renamed = known_columns(dataset, known), renamed

            if self._estimates and self._estimates.dataset is not dataset:
                self._estimates = None

            chosen, prepared = yield from self._preparing(dataset, chosen)
            self.settings = within_reach(chosen, prepared.spec)
            if not chosen.reported:
                self._fitting(prepared)
            if folds := fold_count(prepared, chosen):
                validate = partial(validating, prepared, chosen)
                self.validation = cache.get("scores", chosen, lambda: SharedJob(validate))
            setup.prepared = prepared_summary(prepared, folds)
        except InputError as error:
            setup.error = Failure.of(error)
            if isinstance(error, SheetError):
                setup.form = error.form
        return setup

    def _preparing(self, dataset: Dataset, chosen: Settings) -> Job[tuple[Settings, Prepared]]:
        """Also the settings that then hold, since a test table or the reported model ends some."""
        chosen = replace(chosen, holdout=0) if self.test else chosen
        prepare, fit = partial(preparing_rows, dataset, chosen), None
        if chosen.reported:
            self.settings = chosen = chosen.for_statistics()
            fit = yield from self._estimating()
            prepare = partial(_rows_of, fit)
        tested = partial(preparing_with_test, prepare, self.test, chosen)
        preparing = self._cache.get(
            "matrix", chosen, lambda: SharedJob(tested), (fit and fit.inference, self.test)
        )
        prepared = yield from preparing.finishing()
        if fit:
            yield from _rows_of(fit := replace(fit, prepared=prepared))
            self.fit = fit
        return chosen, prepared

    def require_answers(self) -> None:
        """A provisional model may be looked at, but gives no statistics and no files."""
        if self.questions:
            raise OpenQuestions(self.questions)

    def estimating(self, with_test: bool = False) -> "Job[Estimation]":
        self.require_answers()
        return self._estimating(with_test)

    def _estimating(self, with_test: bool = False) -> "Job[Estimation]":
        from linclass.bridge.estimates import KeptEstimates

        if self.dataset is None:
            raise InputError(Message("There is no table to fit yet."))
        self._estimates = self._estimates or KeptEstimates(self.dataset)
        test = self.test.source if self.test and with_test else None
        return self._estimates.testing(self.settings, test)

    def _reading(self, source: str | bytes, options: ReadOptions) -> Job[Table]:
        ahead, self.read_ahead = self.read_ahead, None
        if ahead and (ahead.data, ahead.options) == (source, options):
            return ahead.table
        del ahead
        return (yield from reading_table(source, options))

    def advance(
        self, iteration: int | None = None, detours: Sequence[Restart] = ()
    ) -> Job[Trained]:
        """Trains as far as this iteration, or to the end."""
        if not isinstance(self.fit, Training):
            return Trained(True, 0)
        segments = self._fitting(self.fit.prepared)
        try:
            segment = yield from following(segments, detours, self.settings)
            self.fit = segment.training
            yield from segment.reaching(iteration)
        except Exception:
            # A generator that has raised cannot go on, so the next attempt must start afresh.
            self._cache.forget("fit")
            raise
        return Trained(segment.training.finished, self.last_iteration)

    @property
    def last_iteration(self) -> int | None:
        last = self.fit.last if isinstance(self.fit, Training) else None
        return last.iteration if last else None

    @property
    def run(self) -> Run:
        """The run on show, with its cross-validation if that has finished."""
        if self.shown is None:
            raise InputError(
                Message("There is no model yet. It appears here when the training has one.")
            )
        run, validation = self.shown[0], self.validation and self.validation.result
        return replace(run, validation=validation) if validation and run.is_finished_fit else run

    @property
    def finished_run(self) -> Run:
        """Wherever the run on show is paused, cross-validation is of whole fits."""
        validation = self.validation.result if self.validation else None
        return Run.at_end(self.settings, self.run.fit, validation)

    @property
    def whole_run(self) -> Run:
        """The run as far as the fit has got."""
        return Run.at_end(self.settings, cast("Training | Estimation", self.fit))

    def _fitting(self, prepared: Prepared) -> list[Segment]:
        def begin() -> list[Segment]:
            training = Training(prepared, self.settings)
            return [Segment(training, training.work())]

        segments = self._cache.get("fit", self.settings, begin)
        self.fit = segments[0].training
        return segments

    def _let_go(self) -> None:
        """Of all that rests on the old table or settings. The cache keeps what still holds."""
        self.jobs.drop_all()
        self.dataset = self.fit = self.validation = self.shown = self.held = None
        self.questions = ()


def _typing(
    table: Table, choices: ColumnChoices, settings: Settings, is_example: bool
) -> Job[Dataset]:
    dataset = yield from typing_columns(table, choices)
    if is_example:
        return without_questions(dataset)
    return settled_dataset(dataset, settings) if settings.guess else dataset


def _rows_of(fit: "Estimation") -> Job[Prepared]:
    """Its rows, if it has a model to show."""
    from linclass.experiment.estimation import modelling

    try:
        yield from fit.once(modelling)
    except InputError as error:
        raise InputError(error.text, *error.offers, SHOW_TRAINED) from None
    return fit.prepared
