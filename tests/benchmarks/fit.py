"""Default fits against scikit-learn's fastest solver, in Pyodide in Chromium and natively."""

from tests.benchmarks import fit_jobs
from tests.pyodide_harness import pyodide

OBJECTIVE_TOLERANCE = 1e-6


def main():
    with pyodide(scikit_learn=True) as python:
        results = {"browser": python.call("tests.benchmarks.fit_jobs", "measure")}
    results["native"] = fit_jobs.measure()
    print_table(
        ["Job, C = 1", "Where", "linclass", "scikit-learn", "Times faster", "Objective vs theirs"],
        [
            [name, place, *race_cells(result["jobs"][name])]
            for name in fit_jobs.JOBS
            for place, result in results.items()
        ],
    )
    print_table(
        ["Job", "Where", "Extra memory / X", "Longest wait to pause"],
        [
            [name, place, f"{job['memory']:.1f}", duration(job["longest_wait"])]
            for name in fit_jobs.JOBS
            for place, result in results.items()
            for job in [result["jobs"][name]]
        ],
    )
    print_table(
        ["Table", "Where", "Time", "With ten times the rows", "Ratio"],
        [
            scaling_row(place, **run)
            for place, result in results.items()
            for run in result["scaling"]
        ],
    )
    for place, result in results.items():
        print(f"{place.capitalize()}: {result['versions']}.")


def race_cells(job):
    rival = job["rival"]
    excess = job["objective"] / rival["objective"] - 1
    counts = excess <= OBJECTIVE_TOLERANCE
    return [
        duration(job["seconds"]),
        f"{duration(rival['seconds'])} ({rival['solver']})",
        f"{rival['seconds'] / job['seconds']:.1f}" if counts else "does not count",
        f"{excess:+.0e}",
    ]


def scaling_row(place, shape, few, many):
    table = "{:,} x {}, {} classes".format(*shape)
    return [table, place, duration(few), duration(many), f"{many / few:.1f}"]


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def print_table(header, rows):
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(row) + " |")
    print()
