"""Files that carry their own codebook, in the page."""

import numpy as np
from playwright.sync_api import expect

import linclass
from tests.browser import user
from tests.read.formats.files import every_format, trial

FILES = every_format(trial())


def test_each_format_trains_as_in_python_and_a_link_carries_it(page, new_page):
    user.visit(page)
    for name in ("zstd.parquet", "v7.mat", "trial.npy", "trial.npz", "trial.dta", "trial.zsav"):
        user.open_file(page, name, FILES[name])
        expected = user.weights_of(linclass.train(FILES[name]))
        np.testing.assert_allclose(user.weights(page), expected, rtol=1e-3, err_msg=name)

    page.get_by_text("How it is read").click()
    user.enter(page, "Codes", "stage")
    sent = user.weights(page)
    assert sent.size < expected.size
    user.press(page, "Share")
    fragment = user.field(page, "Link").input_value().split("#")[1]
    assert user.weights(user.visit(new_page(), fragment)).tolist() == sent.tolist()

    user.offer_file(page, "cut.parquet", FILES["zstd.parquet"][:900])
    expect(page.get_by_role("alert")).to_contain_text("Parquet file is damaged")
