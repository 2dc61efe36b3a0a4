"""The wheels that run in the browser, pinned by file name and SHA-256 sum."""

from typing import Literal, NamedTuple

# The sums of the "pyodide" wheels are those in this release's pyodide-lock.json.
DISTRIBUTION = "314.0.3"


class Wheel(NamedTuple):
    file_name: str
    sha256: str
    publisher: Literal["makers", "pyodide"]

    @property
    def name(self) -> str:
        return self.file_name.split("-")[0]

    @property
    def version(self) -> str:
        return self.file_name.split("-")[1]


NUMPY = (
    Wheel(
        "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
        "makers",
    ),
)
CALAMINE = (
    Wheel(
        "python_calamine-0.12.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603",
        "makers",
    ),
    Wheel(
        "xlrd-2.0.2-py2.py3-none-any.whl",
        "ea762c3d29f4cca48d82df517b6d89fbce4db3107f9d78713e48cd321d5c9aa9",
        "makers",
    ),
)
CHARDET = (
    Wheel(
        "chardet-7.8.0-py3-none-any.whl",
        "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11",
        "makers",
    ),
)
CRAMJAM = (
    Wheel(
        "cramjam-2.15.1-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "ecff7081e1aaf66387fa7f3202b55621141d6bb9f2d59b94966b4314ca72f4ec",
        "makers",
    ),
)
DATEUTIL = (
    Wheel(
        "python_dateutil-2.9.0.post0-py2.py3-none-any.whl",
        "e0dad39eec43965d30ef0dbe870617bd5a7ca795c65fda722a7ab2bbd2b747e3",
        "pyodide",
    ),
    Wheel(
        "six-1.17.0-py2.py3-none-any.whl",
        "c6681057bd87fdec57e811b8e4007bad38deea284052817fa400d542c6423e2d",
        "pyodide",
    ),
)
# Matplotlib, Pillow and kiwisolver publish no browser wheels of their own.
# Matplotlib also asks for contourpy, but loads it only to draw contours, which no figure does.
MATPLOTLIB = (
    Wheel(
        "matplotlib-3.10.8-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "2867b2003ee66d0d2478423f783ec035d432c6560ae86d0e58d096ff98cab6a8",
        "pyodide",
    ),
    Wheel(
        "cycler-0.12.1-py3-none-any.whl",
        "3569bab200be7f85520bf64a3ff334b016e19441ba89b588d2625c3b89da09c7",
        "pyodide",
    ),
    Wheel(
        "fonttools-4.62.1-py3-none-any.whl",
        "6d8caa09c191f26c47403499d6cff62f3fb9685b978baa047bf791862bcb298a",
        "pyodide",
    ),
    Wheel(
        "kiwisolver-1.5.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "7591db9cc1181815eeefb2e7c5b5622a18a3fa334788e1b49eb3e8ad7f90186f",
        "pyodide",
    ),
    Wheel(
        "packaging-26.1-py3-none-any.whl",
        "2719239437268bcea22845651a242f2c252e2ed984645161dd203546f2a52219",
        "pyodide",
    ),
    Wheel(
        "pillow-12.2.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "a50d83a8a76d646768e99e93ed5bf365d0b83563fd8b597e77562e75c8f575a9",
        "pyodide",
    ),
    Wheel(
        "pyparsing-3.3.2-py3-none-any.whl",
        "101eece4e324f842bf46e6f821fe5bc62d79b9ebfa3b399b6aff0e0ab0ee400f",
        "pyodide",
    ),
    *DATEUTIL,
)
# It needs DATEUTIL too.
PANDAS = (
    Wheel(
        "pandas-3.0.2-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "51475a2026084c3b600566658fffc95efc5a71593472ab8a561d92a504a15a3e",
        "pyodide",
    ),
)

# For tests and benchmarks only: never part of the site.
SCIKIT_LEARN = (
    Wheel(
        "scikit_learn-1.8.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "2ebb90e80c0efc5fe4d392197d6838878a7cd8c899c1aa59369d18d0ffe13ca9",
        "pyodide",
    ),
    Wheel(
        "scipy-1.18.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "4ef1569eac793bec84a92fa2eaf24eafb4529ff10c5ed87d1e335063f26142f3",
        "pyodide",
    ),
    Wheel(
        "joblib-1.5.3-py3-none-any.whl",
        "b2263b31e10db62fc9b7d307a270064017040001e6c24a8d6aff1db2d62d4821",
        "pyodide",
    ),
    Wheel(
        "threadpoolctl-3.6.0-py3-none-any.whl",
        "3aaf76e073749216354f3bf597768410ed3d2575e103e79ecaaf100b84e4ac6e",
        "pyodide",
    ),
)
PYTEST = (
    Wheel(
        "pytest-9.2.0-py3-none-any.whl",
        "07acdcf88ec174f907dc01af70bf52d49b014bbab03faeeade31c96b18c2e588",
        "makers",
    ),
    Wheel(
        "pluggy-1.7.0-py3-none-any.whl",
        "7dd7b0d8832ba3cb632c306926ded123429211b83641b35dc5c41ad2d34f9bec",
        "makers",
    ),
    Wheel(
        "iniconfig-2.3.1-py3-none-any.whl",
        "9121e2c1fdb355232495be3194c8dfe87ccc2d5dee45947b78e68f499790d7a7",
        "makers",
    ),
    Wheel(
        "pygments-2.21.1-py3-none-any.whl",
        "25abec17e464ad42ce80606a0f2f9d9097c59868e168ec41f28620c1d74f15e6",
        "makers",
    ),
)
