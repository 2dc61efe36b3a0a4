"""What the page knows before Python has loaded. It is worked out when the site is built."""

import base64
import json
import math
from collections.abc import Mapping, Sequence

from linclass.bridge.lessons import ListedLesson, listed_lessons
from linclass.bridge.plot import Frame, frame
from linclass.bridge.scores import ScoresPanel, scores
from linclass.bridge.session import Session, Setup
from linclass.bridge.validation import Validated, cross_validate
from linclass.bridge.wire import pack, reply
from linclass.codebook.choices import ROLE_SETTINGS
from linclass.core.jobs import complete
from linclass.core.messages import Fix, Message
from linclass.core.options import Condition, ValueType
from linclass.examples import Example, examples
from linclass.experiment.settings import (
    OPTIONS,
    STAGE_OF,
    STAGES,
    TEXTBOOK,
    TEXTBOOK_SWITCH,
    Settings,
    needs_refit,
)
from linclass.fit.parameters import automatic_descent
from linclass.present.figure_size import FORMATS, SIZE_OPTIONS, USUAL_PLOT, FigureSize
from linclass.present.formulas import FORMULAS
from linclass.present.glossary import GlossaryEntry, glossary
from linclass.present.table_sections import KIND_NAMES, ROLE_NAMES
from linclass.read.limits import BYTES
from linclass.terms.factors import Number, functions


@reply
class Control:
    """A setting's declaration, and what follows when it changes."""

    type: ValueType
    label: Message
    help: Message
    expected: Message
    choices: Mapping[str, Message]
    suggestions: Mapping[str, Message]
    low: float
    high: float
    when: Sequence[Condition]
    public: bool
    needs_refit: bool
    moves_axes: bool
    """Whether the plot's axes may come to mean something else."""
    outlasts_table: bool
    """Whether it describes the model alone, so that a new table keeps it."""
    changes_terms: bool
    """Whether weights may come to mean something else, so that starting weights are dropped."""
    belongs_to_text: bool
    """Whether it says how to read the text, so that Undo takes it back with the text."""
    belongs_to_columns: bool
    """Whether it says what the columns are, and so decides which questions they raise."""


@reply
class ListedExample:
    """An entry of the Example list."""

    id: str
    title: Message
    group: Message
    about: Message
    credit: Message | None
    generated: bool
    served_file: str | None
    eight_decimals: bool
    settings: Settings


@reply
class Limits:
    """What may be typed in a box."""

    label: Message
    low: float
    high: float
    expected: Message


@reply
class FigureChoices:
    """What the Figure tab offers, and starts from."""

    plot: str
    formats: Sequence[str]
    size: dict[str, float]
    size_limits: dict[str, Limits]


@reply
class PageCatalogue:
    """The settings, the examples and lessons, and the first example's result."""

    controls: dict[str, Control]
    defaults: Settings
    automatic_descent: dict[str, str | None]
    """For each model, the rule of descent that the solver "auto" stands for."""
    textbook: Fix
    textbook_help: Message
    examples: list[ListedExample]
    lessons: list[ListedLesson]
    formulas: dict[str, Message]
    """The title of each that a step may show."""
    kinds: dict[str, Message]
    roles: dict[str, Message]
    role_settings: dict[str, str]
    """The roles that one column at most can have, and the setting that names it."""
    shapes: dict[str, Message]
    """What a column's line offers to make of it, by kind of factor."""
    glossary: list[GlossaryEntry]
    figure: FigureChoices
    max_bytes: int
    too_large: Message
    setup: Setup
    frame: Frame
    validated: Validated
    scores: ScoresPanel


def as_json(first_screen: PageCatalogue) -> str:
    answer, data = pack("value", first_screen)
    return json.dumps({"answer": json.loads(answer), "data": base64.b64encode(data).decode()})


def catalogue() -> PageCatalogue:
    first, session = next(iter(examples().values())), Session()
    session.open("example", first.id)
    setup = complete(session.configure(first.settings.to_json()))
    complete(session.advance())
    return PageCatalogue(
        controls={name: _control(name) for name in OPTIONS},
        defaults=Settings(),
        automatic_descent={it: automatic_descent(it) for it in OPTIONS["model"].choices},
        textbook=Fix(TEXTBOOK_SWITCH.label, TEXTBOOK | {"C": "inf"}),
        textbook_help=TEXTBOOK_SWITCH.help,
        examples=[_listed(example) for example in examples().values()],
        lessons=listed_lessons(),
        formulas={name: it.title for name, it in FORMULAS.items()},
        kinds=KIND_NAMES,
        shapes={Number.kind: Message("as it is")} | {it.kind: it.title for it in functions()},
        roles=ROLE_NAMES,
        role_settings={str(role): it for role, it in ROLE_SETTINGS.items()},
        glossary=glossary(),
        figure=FigureChoices(
            USUAL_PLOT,
            FORMATS,
            vars(FigureSize()),
            {
                name: Limits(it.label, it.low, it.high, it.expected)
                for name, it in SIZE_OPTIONS.items()
            },
        ),
        max_bytes=BYTES.allowed(1),
        too_large=Message("The file is over the limit of {most:,} MB.", most=BYTES.most),
        setup=setup,
        frame=complete(frame(session, rough=True)),
        validated=complete(cross_validate(session)),
        scores=scores(session),
    )


def _control(name: str) -> Control:
    option, stage, place = OPTIONS[name], STAGE_OF[name], list(STAGES).index
    describes_table = place(stage) <= place("columns")
    return Control(
        type=option.type,
        label=option.label,
        help=option.help,
        expected=option.expected,
        choices=option.choices,
        suggestions=option.suggestions,
        low=math.nextafter(option.low, math.inf) if option.excludes_low else option.low,
        high=min(option.high, 1e100),
        when=option.when,
        public=option.public,
        needs_refit=needs_refit(name),
        moves_axes=describes_table or stage == "view",
        outlasts_table=needs_refit(name) and not describes_table and option.public,
        changes_terms=place(stage) <= place("matrix") or name == "model",
        belongs_to_text=stage == "reading",
        belongs_to_columns=stage == "columns",
    )


def _listed(it: Example) -> ListedExample:
    return ListedExample(
        id=it.id,
        title=it.title,
        group=it.group,
        about=it.about,
        credit=it.credit,
        generated=it.shape is not None,
        served_file=it.served_file,
        eight_decimals=it.eight_decimals,
        settings=it.settings,
    )
