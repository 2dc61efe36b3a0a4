"""The measurements of pauses.py. Each function makes a job that has not yet begun."""

import time
from functools import partial
from itertools import pairwise

import linclass
from linclass.api import prepare, preparing
from linclass.core.jobs import complete
from linclass.experiment.estimation import estimating
from linclass.experiment.run import running
from linclass.export.report import reporting
from tests.benchmarks.large_tables import mixed_columns, study


def reading_chinese():
    table = mixed_columns(300_000).replace("premium", "高级会员").encode("gbk")
    return preparing(table, None, {"locale": "zh"})


def on_study(job, shape, **settings):
    return lambda: job(*prepare(study(*shape), None, {"label": "y", "group": "", **settings}))


def report(run):
    complete(reporting(linclass.train(example="iris")))  # Loading Matplotlib is one long step.
    return reporting(complete(run()))


JOBS = {
    "Reading 300,000 rows of mixed columns, in GBK": reading_chinese,
    "Degree 6, 20,000 x 4": on_study(running, (20_000, 4), degree=6),
    "Choosing C under L1, 200 x 5,000": on_study(
        running, (200, 5000), choose_C=True, l1_ratio=1, cv=0
    ),
    "Statistics, 20,000 rows and 400 levels": on_study(estimating, (20_000, 5, 400)),
    "Statistics, 5,000 x 499": on_study(estimating, (5000, 499)),
    "Statistics, 800 x 499, separated": on_study(estimating, (800, 499)),
    "Firth's profile intervals, 20,000 x 20": on_study(estimating, (20_000, 20), firth=True),
    "A second report, 100,000 x 20": partial(report, on_study(running, (100_000, 20))),
}


def measure(name):
    """The whole time, and the longest step."""
    job = JOBS[name]()
    times = [time.perf_counter()]
    complete(job, lambda _: times.append(time.perf_counter()))
    times.append(time.perf_counter())
    return times[-1] - times[0], max(later - earlier for earlier, later in pairwise(times))
