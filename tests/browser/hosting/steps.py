"""What a visitor does, for the tests of hosting."""

from playwright.sync_api import expect

from tests.browser import user

# Separable, so that any sound model gets every row right.
TABLE = "height,width,plant\n" + "".join(
    f"{row % 5 + 10 * (row % 2)},{row % 3},{'moss' if row % 2 else 'fern'}\n" for row in range(30)
)


def reaches(page, state):
    user.wait(page, state)


def data_box(page):
    return page.get_by_role("textbox", name="Data", exact=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_file(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Open a file").set_input_files(file)


def enter_own_work(page):
    data_box(page).fill(TABLE)
    page.get_by_label("Solver", exact=True).select_option("lbfgs")


def shows_a_fit_of(page, class_name):
    expect(page.get_by_role("region", name="Plot")).to_contain_text(class_name)
    reaches(page, "done")


def shows_own_work_fitted(page):
    shows_a_fit_of(page, "moss")
    expect(page.get_by_role("region", name="Accuracy").locator("strong")).to_contain_text("100")
    expect(data_box(page)).to_have_value(TABLE)
    expect(page.get_by_label("Solver", exact=True)).to_have_value("lbfgs")


def open_figure_tab(page):
    page.get_by_role("tab", name="Figure").click()


def shows_the_figure(page):
    figure = page.get_by_role("img", name="Figure", exact=True)
    assert figure.evaluate("image => image.decode().then(() => image.naturalWidth)") > 100


def alert_saying(page, words):
    return page.get_by_role("alert").filter(has_text=words)
