"""Follows the manual's worked examples in a browser, and writes their table and pictures.

linclass site dist
python -m scripts.make_manual_pictures dist
"""

import io
import sys
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Locator, Page, expect, sync_playwright

import linclass
from tests.browser import user
from tests.browsers import launch_frugal_chromium, serving

DOCS = Path(__file__).parents[1] / "docs"
CLINIC = DOCS / "examples" / "clinic.csv"


def clinic_table(rows: int = 240) -> str:
    """Made-up patients, with a title, a missing code, units and mixed spellings."""
    random = np.random.default_rng(1)
    age = random.integers(30, 86, rows)
    weight = random.normal(78, 12, rows).round()
    smokes, is_new = random.random(rows) < 0.3, random.random(rows) < 0.5
    readmitted = -3.6 + 0.05 * age + 0.9 * smokes - 0.8 * is_new + random.logistic(size=rows) > 0
    pain = np.digitize(0.02 * age - is_new + random.logistic(size=rows), [0.2, 1.8])
    lines = [
        "Made-up patients for the linclass manual",
        "patient,age,weight,smoker,treatment,pain,readmitted",
    ]
    for at in range(rows):
        smoker = "yes" if smokes[at] else "no"
        cells = [
            f"P{at + 1:03}",
            "999" if at % 60 == 3 else str(age[at]),
            "n/a" if at % 50 == 1 else f"{weight[at]:.0f} kg",
            smoker.title() if at % 9 == 2 else smoker,
            "new" if is_new[at] else "control",
            ("mild", "moderate", "severe")[pain[at]],
            "yes" if readmitted[at] else "no",
        ]
        lines.append(",".join(cells))
    return "\n".join(lines) + "\n"


def save(name: str, png: bytes) -> None:
    """In few colours, since Help holds every picture."""
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    picture = picture.quantize(256, Image.Quantize.MEDIANCUT, kmeans=1, dither=Image.Dither.NONE)
    picture.save(DOCS / "pictures" / f"{name}.png", optimize=True)


def photograph(name: str, page: Page, part: Locator | None = None, height: int = 0) -> None:
    """The top of a part of the page, or else all that lies between its header and its footer."""
    page.mouse.move(0, 0)
    page.wait_for_timeout(1500)  # Panels and plots fade in.
    box = (part or page.get_by_role("banner")).bounding_box()
    footer = page.get_by_role("contentinfo").bounding_box()
    assert box
    assert footer
    if not part:
        box["y"] += box["height"]
    box["height"] = height or footer["y"] - box["y"]
    save(name, page.screenshot(clip=box))


def student(page: Page) -> None:
    user.visit(page, "example=exam")
    panel = page.get_by_role("region", name="Results", exact=True)
    user.open_tab(page, "Weights")
    photograph("student-start", page)
    user.press(page, "Why do my numbers differ?")
    user.field(page, "Printed weights").fill("-3.728 0.5426 0.1916")
    user.press(page, "Compare")
    expect(panel).to_contain_text("reproduced to every digit")
    photograph("student-match", page, panel, 400)
    user.press(page, "Apply these settings", "done")
    user.press(page, "Reset", "ready")
    expect(user.open_tab(page, "Arithmetic")).to_contain_text("At iteration 0")
    user.press(page, "Widen the panel")
    photograph("student-arithmetic", page, panel, 520)


def teacher(page: Page) -> None:
    user.visit(page, "example=exam")
    user.choose(page, "Solver", "gd")
    user.open_more(page)
    user.enter(page, "Step limit", 30)
    page.get_by_text("More", exact=True).click()
    user.press(page, "Lessons")
    user.press(page, "Record steps")
    user.field(page, "The lesson's title").fill("How large a step?")
    user.field(page, "The step's text").fill("Small steps are safe, but slow.")
    user.field(page, "Formula").select_option(label="The loss")
    user.enter(page, "Learning rate", 0.1)
    user.open_tab(page, "Surface")
    user.press(page, "Pin this run")
    user.press(page, "Add a step")
    user.field(page, "The step's text").fill("Larger steps reach the bottom.")
    user.field(page, "Something to try").fill("Find a rate that is too large.")
    user.enter(page, "Learning rate", 3)
    photograph("teacher-recording", page)
    user.press(page, "Done", "done")
    user.press(page, "Share")
    link = user.field(page, "Link").input_value()

    reader = page.context.new_page()
    reader.goto(link)
    user.wait(reader)
    expect(reader.get_by_role("region", name="Lesson")).to_contain_text("Step 1 of 2")
    photograph("teacher-reader", reader)


def analyst(page: Page) -> None:
    user.open_file(user.visit(page, "example=iris"), CLINIC)
    user.choose(page, "Role of pain", "ignored")
    user.open_tab(page, "Statistics")
    user.press(page, "Does it matter?")
    expect(page.get_by_role("tabpanel")).to_contain_text("14.9695")
    photograph("analyst-tests", page)
    user.press(page, "To print")
    user.enter(page, "Step of age", 10)
    page.keyboard.press("Enter")
    expect(page.get_by_role("tabpanel")).to_contain_text("1.75 (1.41 to 2.16)")
    assert b"1.75 (1.41 to 2.16)" in user.download(page, "Download report")

    found = linclass.stats(CLINIC, label="readmitted", ignore=["pain"], per={"age": 10})
    forest = DOCS / "pictures" / "analyst-forest.png"
    linclass.save_figure(found, forest, "forest", width=7, height=3, dpi=100)
    save(forest.stem, forest.read_bytes())


def main(site: Path) -> None:
    CLINIC.write_text(clinic_table())
    with serving(site) as address, sync_playwright() as playwright:
        browser = launch_frugal_chromium(playwright)
        for follow in (student, teacher, analyst):
            with browser.new_context(
                base_url=address, viewport={"width": 1280, "height": 800}, service_workers="block"
            ) as profile:
                follow(profile.new_page())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
