"""The Figure and Export tabs' calls. They import on use, so that the first plot does not wait."""

from linclass.bridge.session import Session


def figure(
    session: Session, plot: str, format: str, width: float, height: float, dpi: float
) -> dict[str, object]:
    from linclass.figures import available_plots, render

    run = session.run
    plots = available_plots(run)
    plot = plot if plot in plots else "regions"
    return {"plots": plots, "plot": plot, "file": render(run, plot, format, width, height, dpi)}


def export(session: Session, what: str) -> dict[str, object]:
    from linclass.export.report import report
    from linclass.export.script import script

    while what == "report" and "fraction" in (session.cross_validate() or {}):
        pass
    run = session.run
    example = session.example.id if session.example else None
    if what == "report":
        title = session.example.title if session.example else session.file_name or "Pasted table"
        return {"name": "report.html", "file": report(run, title).encode()}
    if what == "script":
        pasted = session.source if isinstance(session.source, str) and not example else None
        text = script(run, example=example, file_name=session.file_name, text=pasted)
        return {"name": "repeat_run.py", "file": text.encode()}
    return {"name": "model.json", "file": run.model.to_text().encode()}
