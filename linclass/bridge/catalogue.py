"""The settings, the examples and the first example's result."""

from dataclasses import asdict

from linclass.bridge import panels, plot
from linclass.bridge.session import Session
from linclass.data.limits import BYTES
from linclass.experiment.examples import examples
from linclass.experiment.settings import OPTIONS, Settings


def catalogue() -> dict[str, object]:
    first = next(iter(examples().values()))
    session = Session()
    session.open("example", first.id)
    setup = session.configure(first.settings.to_json())
    while not session.advance()["reached"]:
        pass
    return {
        "options": {
            name: asdict(option) | {"public": option.public, "high": min(option.high, 1e100)}
            for name, option in OPTIONS.items()
        },
        "defaults": Settings().to_json(),
        "examples": [
            {
                **{
                    key: getattr(example, key)
                    for key in ("id", "title", "group", "about", "credit")
                },
                "generated": example.shape is not None,
                "served_file": example.served_file,
                "settings": example.settings.to_json(),
            }
            for example in examples().values()
        ],
        "max_bytes": BYTES.allowed(1),
        "too_large": f"The file is over the limit of {BYTES.most} {BYTES.unit}.",
        "setup": setup,
        "frame": plot.frame(session, rough=True),
        "scores": panels.scores(session),
    }
