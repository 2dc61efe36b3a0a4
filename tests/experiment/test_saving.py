"""No way of saving can lose a table that was read."""

from pathlib import Path

import pytest

import linclass

TABLE = "x,y\n" + "\n".join(f"{x},{y}" for x, y in enumerate("0010101101"))
SAVERS = {
    "save": lambda found, path: found.save(path),
    "model.save": lambda found, path: found.model.save(path),
    "save_report": linclass.save_report,
    "save_figure": linclass.save_figure,
    "save_table": linclass.save_table,
}


@pytest.mark.parametrize("saver", SAVERS)
@pytest.mark.parametrize("target", ["fitted", "tested", "link"])
def test_a_table_is_never_saved_over(saver, target, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ending = ".svg" if saver == "save_figure" else ".csv"
    for name in ("fitted", "tested"):
        Path(name + ending).write_text(TABLE)
    Path("link" + ending).symlink_to("fitted" + ending)
    found = linclass.stats("fitted" + ending, test=Path("tested" + ending))
    monkeypatch.chdir(tmp_path.parent)
    with pytest.raises(linclass.InputError, match="is the table being read"):
        SAVERS[saver](found, tmp_path / (target + ending))
    assert (tmp_path / (target + ending)).read_text() == TABLE


def test_nor_are_rows_that_were_predicted_but_any_other_file_is(tmp_path):
    run, rows, other = linclass.train(TABLE), tmp_path / "new.csv", tmp_path / "other.csv"
    rows.write_text("x\n3\n")
    other.write_text("x\n3\n")
    run.predict(rows)
    with pytest.raises(linclass.InputError, match="is the table being read"):
        run.save(rows)
    run.save(other)
    assert linclass.load(other).classes == ("0", "1")
