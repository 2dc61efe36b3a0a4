"""The Figure and Export tabs' calls."""

from linclass.bridge.session import Session
from linclass.export.script import script


def figure(
    session: Session, plot: str, format: str, width: float, height: float, dpi: float
) -> dict[str, object]:
    # Imported on use, so that saving a model or a script does not fetch Matplotlib.
    from linclass.figures import available_plots, render

    run = session.run
    plots = available_plots(run)
    plot = plot if plot in plots else "regions"
    return {"plots": plots, "plot": plot, "file": render(run, plot, format, width, height, dpi)}


def export(session: Session, what: str) -> dict[str, object]:
    while what == "report" and "fraction" in (session.cross_validate() or {}):
        pass
    run = session.run
    example = session.example.id if session.example else None
    if what == "report":
        from linclass.export.report import report

        title = session.example.title if session.example else session.file_name or "Pasted table"
        return {"name": "report.html", "file": report(run, title).encode()}
    if what == "script":
        pasted = session.source if isinstance(session.source, str) and not example else None
        text = script(run, example=example, file_name=session.file_name, text=pasted)
        return {"name": "repeat_run.py", "file": text.encode()}
    return {"name": "model.json", "file": run.model.to_text().encode()}
