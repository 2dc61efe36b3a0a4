from playwright.sync_api import expect

from linclass.site import assemble, build_site
from tests.browser import user
from tests.browser.hosting import steps
from tests.read.formats.files import dta, trial


def test_the_build_is_loud_and_the_site_still_trains(host, visit, tmp_path, monkeypatch, capsys):
    real_fetch = assemble.fetch_wheels

    def fetch_all_but_matplotlib(wheels):
        if any(wheel.publisher == "pyodide" for wheel in wheels):
            raise assemble.DownloadError("No source has it.")
        return real_fetch(wheels)

    monkeypatch.setattr(assemble, "fetch_wheels", fetch_all_but_matplotlib)
    host.folder = build_site(tmp_path / "site")
    assert "WITHOUT MATPLOTLIB" in capsys.readouterr().err

    page = visit(expected_errors=None)
    steps.reaches(page, "done")
    steps.open_figure_tab(page)
    expect(steps.alert_saying(page, "built without Matplotlib")).to_be_visible()
    steps.enter_own_work(page)
    steps.shows_own_work_fitted(page)
    expect(page.get_by_role("contentinfo")).to_contain_text("Works offline")
    user.offer_file(page, "trial.dta", dta(trial()))
    expect(steps.alert_saying(page, "built without pandas")).to_be_visible()
