"""test_figures_in_pyodide.py runs some of these on the page's older Matplotlib too."""

import io
import logging
import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from fontTools.ttLib import TTFont
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager, get_font
from matplotlib.text import Text
from PIL import Image

import linclass
from linclass.core.messages import Message
from linclass.figures import PLOTS, available_plots, fonts, render
from linclass.figures.lettering import width_of, wrapped
from linclass.present.palette import class_rgb
from linclass.present.scene import make_scene
from tests.awkward import COLUMNS, picture_table, table_text

pytestmark = pytest.mark.filterwarnings("error")
BASE = "x,y\n" + "\n".join(f"{x},{y}" for x, y in enumerate("00101011", start=1))


@pytest.fixture(autouse=True)
def no_log_noise(caplog):
    yield
    assert [it for it in caplog.get_records("call") if it.levelno >= logging.WARNING] == []


@pytest.fixture
def drawn(monkeypatch):
    """Each figure with its renderer, as it was last drawn."""
    found, draw = [], Figure.draw

    def spy(figure, renderer):
        draw(figure, renderer)
        found[:] = figure, renderer

    monkeypatch.setattr(Figure, "draw", spy)
    return found


@cache
def awkward():
    return linclass.train(table_text(), view="slice", axes=COLUMNS[1:], choose_C=True)


@cache
def chinese():
    return linclass.train(table_text(["密度", "含糖率"], ["否", "这是一个很好的瓜"], "好瓜"))


def svg_texts(run, plot, **size):
    root = ElementTree.fromstring(render(run, plot, "svg", **size))
    return [it.text for it in root.iter("{http://www.w3.org/2000/svg}text")]


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=float)


def assert_nothing_is_cut_off(figure, renderer):
    box, (width, height) = figure.get_tightbbox(renderer), figure.get_size_inches()
    assert min(box.x0, box.y0, width - box.x1, height - box.y1) > -0.02


def test_each_format_has_the_size_asked_for():
    run = linclass.train(example="iris")
    assert pixels(render(run, "regions", "png", 4, 3, 110)).shape == (330, 440, 3)
    pdf = render(run, "regions", "pdf", 4, 3)
    assert b"/MediaBox [ 0 0 288 216 ]" in pdf
    assert b"/Type3" not in pdf
    svg = render(run, "regions", "svg", 4, 3)
    assert ElementTree.fromstring(svg).get("viewBox") == "0 0 288 216"
    assert svg == render(run, "regions", "svg", 4, 3)


def test_regions_have_the_colour_of_the_class_that_the_model_predicts(drawn):
    run = linclass.train(example="penguin-bills")
    image = pixels(render(run, "regions", "png", dpi=100))
    to_pixels = drawn[0].axes[0].transData.transform
    names = [it.name for it in run.model.spec.columns]
    seen = set()
    for place in [(33, 14.5), (57, 21.3), (57, 13.5)]:
        column, row = to_pixels(place).astype(int)
        tint = 255 - image[len(image) - row, column]
        inks = 255 - np.array([class_rgb(k) for k in range(3)])
        nearest = np.argmax(inks @ tint / np.linalg.norm(inks, axis=1))
        assert [run.classes[nearest]] == run.predict(dict(zip(names, place, strict=True)))
        seen.add(nearest)
    assert len(seen) == 3


def test_held_out_rows_are_hollow_and_wrong_ones_ringed(drawn):
    run = linclass.train(example="penguin-bills")
    render(run, "regions", "svg")
    scene, lines = make_scene(run), drawn[0].axes[0].lines
    for face, chosen in (("white", scene.held_out), ("none", scene.wrong)):
        marked = np.vstack([it.get_xydata() for it in lines if it.get_markerfacecolor() == face])
        assert sorted(marked.tolist()) == sorted(scene.points[chosen].tolist())


@pytest.mark.parametrize(
    ("table", "settings", "kind"),
    [
        (BASE, {"holdout": 0}, "curves"),
        (None, {"example": "boundary-line"}, "features"),
        (None, {"example": "iris"}, "plane"),
        (None, {"example": "iris", "view": "slice"}, "slice"),
    ],
)
def test_every_view_carries_its_words(table, settings, kind):
    run = linclass.train(table, **settings)
    scene, words = make_scene(run), " ".join(svg_texts(run, "regions"))
    assert scene.kind == kind
    for text in (scene.x_label, scene.y_label, scene.caption, scene.equation, *run.classes):
        assert str(text or "") in words


def test_the_plots_on_offer_follow_the_run():
    usual = ["regions", "loss", "confusion", "roc", "precision-recall", "weights", "forest"]
    usual += ["effect", "calibration"]
    run = linclass.train(example="iris")
    assert list(available_plots(run)) == usual
    with pytest.raises(linclass.InputError, match="needs C to be chosen"):
        render(run, "choice-of-C", "svg")

    run = linclass.train(picture_table())
    assert available_plots(run).keys() - usual == {"weight-pictures", "misread"}
    assert {"right"} < set(svg_texts(run, "weight-pictures"))
    wrong = round(20 * (1 - run.holdout_accuracy))
    assert sum(" read as " in text for text in svg_texts(run, "misread")) == wrong > 0


@pytest.mark.parametrize(
    "plot", [name for name in PLOTS if name not in ("weight-pictures", "misread")]
)
def test_awkward_names_fit_in_a_small_figure(plot, drawn):
    assert pixels(render(awkward(), plot, "png", 3.3, 2.4, 100)).std() > 10
    assert_nothing_is_cut_off(*drawn)


def test_awkward_names_stay_text():
    texts = svg_texts(awkward(), "weights", width=14)
    assert {"$10%-$20% <b>&", "_hidden", "$\\frac{$", "=1+1 {label}"} < set(texts)
    assert any(text.startswith("long long") and text.endswith("long end") for text in texts)
    assert all(text.isprintable() for text in texts)


@pytest.mark.parametrize("plot", ["regions", "confusion", "weights"])
def test_many_classes_fit(plot, drawn):
    classes = [f"class {k}" for k in range(60)]
    render(linclass.train(table_text(["a", "b"], classes, "y", 300), label="y"), plot, "svg")
    assert_nothing_is_cut_off(*drawn)


def test_figures_print_the_runs_numbers():
    run = linclass.train(BASE, holdout=0)
    assert [it for it in svg_texts(run, "confusion") if it.isdigit()][-4:] == ["3", "1", "1", "3"]
    assert "1 (0.812)" in svg_texts(run, "roc")  # 13 of the 16 pairs are in order.
    # exp(0.594084 ± 1.96 x 0.432242), as statsmodels has it.
    assert "1.81 (0.776 to 4.23)" in svg_texts(run, "forest")


def test_a_separating_column_has_no_interval():
    rows = "1,0,0\n2,0,1\n3,0,0\n4,0,1\n5,0,0\n2,1,1\n3,1,1\n"
    run = linclass.train("x,z,y\n" + rows, label="y", holdout=0)
    assert "unbounded" in svg_texts(run, "forest")


def test_a_paused_run_is_marked_on_the_loss():
    run = linclass.train(example="iris")
    paused = replace(run, step=run.training.history.steps[0])
    assert "The model shown" in set(svg_texts(paused, "loss")) - set(svg_texts(run, "loss"))


@pytest.fixture
def no_system_fonts(monkeypatch):
    own = [it for it in fontManager.ttflist if it.fname.startswith(matplotlib.get_data_path())]
    monkeypatch.setattr(fontManager, "ttflist", own)
    monkeypatch.setattr(fonts, "findSystemFonts", list)


def test_chinese_needs_no_installed_font(no_system_fonts, drawn):
    # Matplotlib warns of each missing glyph, and here a warning is an error.
    assert render(chinese(), "regions", "png", dpi=100).startswith(b"\x89PNG")
    figure, renderer = drawn
    name = next(it for it in figure.findobj(Text) if it.get_text() == "这是一个很好的瓜")
    assert name.get_window_extent(renderer).width == pytest.approx(8 * 9 * 100 / 72, rel=0.03)
    pdf = render(chinese(), "weights", "pdf")
    assert b"+linclass-Chinese" in pdf
    assert b"/Type3" not in pdf
    assert len(pdf) < 50_000


def test_the_font_has_all_of_gb_2312s_letters_and_none_that_would_not_fetch_it():
    has = set(map(chr, get_font(fonts.CHINESE_FILE).get_charmap()))
    rows = (0xA3, *range(0xB0, 0xF8))
    pairs = (bytes([row, cell]) for row in rows for cell in range(0xA1, 0xFF))
    standard = "".join(pair.decode("gb2312", "ignore") for pair in pairs)
    assert len(standard) == 94 + 6763
    assert set(standard + "、。《》【】邏輯迴歸データ") <= has
    assert all(map(fonts.CHINESE_LETTER.match, has))


@pytest.mark.parametrize("plot", ["regions", "confusion", "forest"])
def test_a_figure_that_is_chinese_throughout_fits(plot, no_system_fonts, drawn, monkeypatch):
    english = Message.__str__
    monkeypatch.setattr(
        Message, "__str__", lambda it: re.sub("[A-Za-z]{2,} ?", "逻辑", english(it))
    )
    for format in ("png", "svg"):
        render(chinese(), plot, format, 3.3, 2.4, 80)
        assert_nothing_is_cut_off(*drawn)


def test_chinese_lines_break_at_no_stop_and_inside_no_number():
    text = "在 120 个留出样本上（不含缺失值），“好瓜”的准确率为0.975，高于基线。" * 2
    for ems in range(8, 30):
        lines = wrapped(text, ems, 99)
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert "|".join(lines).count("0.975") == 2
        for line in lines:
            assert width_of(line) <= ems
            assert line[0] not in "，。）”"
            assert line[-1] not in "（“"


def test_a_chinese_svg_leaves_room_and_names_chinese_fonts(drawn):
    assert {"密度", "含糖率", "否", "这是一个很好的瓜"} < set(svg_texts(chinese(), "regions"))
    figure, renderer = drawn
    name = next(it for it in figure.findobj(Text) if it.get_text() == "这是一个很好的瓜")
    assert name.get_window_extent(renderer).width == pytest.approx(8 * 9, rel=0.03)
    assert_nothing_is_cut_off(*drawn)
    assert b"Microsoft YaHei" in render(chinese(), "regions", "svg")
    assert b"Microsoft YaHei" not in render(chinese(), "loss", "svg")


def test_without_a_font_for_a_script_svg_is_offered(no_system_fonts):
    run = linclass.train(BASE.replace("x", "키"))
    for format in ("png", "pdf"):
        with pytest.raises(linclass.InputError, match=r"cannot show .키.* Choose SVG"):
            render(run, "regions", format)
    assert "키" in svg_texts(run, "regions")


def test_a_font_serves_even_if_installed_after_matplotlib(no_system_fonts, monkeypatch, tmp_path):
    font = TTFont(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans-Oblique.ttf"))
    font["name"].names = []
    for field, name in {1: "Newcomer", 2: "Regular", 4: "Newcomer", 6: "Newcomer"}.items():
        font["name"].setName(name, field, 3, 1, 0x409)
    font["head"].macStyle, font["OS/2"].fsSelection = 0, 0x40
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap[ord("키")] = "K"
    font.save(tmp_path / "new.ttf")
    monkeypatch.setattr(fonts, "findSystemFonts", lambda: [str(tmp_path / "new.ttf")])
    assert b"Newcomer" in render(linclass.train(BASE.replace("x", "키")), "regions", "pdf")


@pytest.mark.parametrize("dpi", [50, 72, 80, 96])
def test_captions_are_whole_at_a_low_resolution(dpi, drawn):
    run = linclass.train(example="iris")
    for plot in ("regions", "weights"):
        render(run, plot, "png", dpi=dpi)
        assert_nothing_is_cut_off(*drawn)


def test_the_users_matplotlib_settings_neither_apply_nor_change():
    run = linclass.train(BASE)
    usual = render(run, "loss", "svg")
    with matplotlib.rc_context({"text.usetex": True, "font.size": 30}):
        assert render(run, "loss", "svg") == usual
        assert matplotlib.rcParams["font.size"] == 30


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("pie", "svg"), "no plot called 'pie'"),
        (("loss", "jpg"), "svg, png or pdf"),
        (("loss", "svg", 0, 5), "Width .inches. must be a number from 2 to 30"),
        (("loss", "svg", 7, float("nan")), "Height .inches. must be"),
        (("loss", "svg", None, 5), "Width .inches. must be"),
        (("loss", "png", 7, 5, 1e6), "Dots per inch must be a number from 50 to 1200"),
        (("loss", "png", 30, 30, 1200), "million pixels"),
    ],
)
def test_bad_requests_are_refused(arguments, message):
    with pytest.raises(linclass.InputError, match=message):
        render(linclass.train(BASE), *arguments)


def test_long_names_can_be_told_apart():
    path = Path(__file__).parents[1] / "fixtures" / "cases" / "long-names.csv"
    run = linclass.train(path)
    for svg in (render(run, "weights", "svg"), render(run, "forest", "svg")):
        for word in ("price", "speed", "staff", "North West", "South East", "South West"):
            assert word in svg.decode()
