"""What the page never imports or opens, and so is left out of the site. `*` matches `/` too.

A pattern for a library that matches none of its files fails the build.
"""

# Relative to the package. The large example tables and the font are served as files of their own.
UNUSED_IN_LINCLASS = (
    "cli/*",
    "site/*",
    "bridge/catalogue.py",
    "bridge/declarations.py",
    "examples/tables/*.gz",
    "examples/TERMS.txt",
    "figures/chinese_font/*",
    "locale/*.po",
    "locale/catalogues.py",
    "*__pycache__/*",
    ".*",
    "*/.*",
)

# Whoever opens a file of one of these formats, or an older lesson, fetches what reads it.
LATER_IN_LINCLASS = ("linclass/read/formats/[!_]*", "linclass/migrations/lessons/[!_]*")

# Every text codec stays, since the user may pick any encoding.
_STANDARD_MODULES = """
    __hello__ __phello__ _pydatetime _pyio _pyrepl antigravity bdb cProfile cmd compileall
    concurrent/interpreters doctest ftplib http/cookiejar http/cookies http/server imaplib mailbox
    modulefinder multiprocessing optparse pdb pickletools poplib profile pstats pyclbr shelve
    smtplib socketserver sqlite3 tabnanny this trace wave wsgiref xmlrpc zipapp
"""
# Pyodide and NumPy import these as they start if they can, and do without them otherwise.
_OPTIONAL_MODULES = "bz2 lzma compression/bz2 compression/lzma compression/zstd ctypes ssl"
UNUSED_IN_STANDARD_LIBRARY = tuple(
    f"{module}[./]*" for module in (_STANDARD_MODULES + _OPTIONAL_MODULES).split()
)

# The first plot needs none of these, so they are fetched apart from the rest of NumPy.
LATER_IN_NUMPY = ("numpy/fft/*", "numpy/ma/*", "numpy/polynomial/*", "numpy/random/*")

# Licence texts are gathered on the site's own page.
_PACKAGING = ("*.dist-info/licenses/*", "*.dist-info/RECORD")
# Keyed by the module that a group of wheels is loaded for.
UNUSED_IN_WHEELS = {
    "numpy": (
        *_PACKAGING,
        "*/tests/*",
        "*/testing/*",
        "*.pyi",
        "*.pxd",
        "*.pyx",
        "*.h",
        "*.c",
        "*.a",
        "numpy/_core/_*_tests.*",
        "numpy/_core/_simd.*",
        "numpy/_core/include/*",
        "numpy/_core/lib/*",
        "numpy/_pyinstaller/*",
        "numpy/conftest.py",
        "numpy/f2py/*",
        "numpy/linalg/lapack_lite.*",
        "numpy/random/_examples/*",
    ),
    "matplotlib": (
        *_PACKAGING,
        "*/testing/*",
        "*.pyi",
        "*.data/*",
        "matplotlib/backends/web_backend/*",
        "matplotlib/backends/qt_*",
        "matplotlib/backends/*backend_gtk*",
        "matplotlib/backends/*backend_qt*",
        "matplotlib/backends/*backend_tk*",
        "matplotlib/backends/*backend_wx*",
        "matplotlib/backends/_tkagg.*",
        # Figures are set in DejaVu Sans, with no mathematical text.
        "matplotlib/mpl-data/fonts/afm/*",
        "matplotlib/mpl-data/fonts/pdfcorefonts/*",
        "matplotlib/mpl-data/fonts/ttf/DejaVuSans[DM]*",
        "matplotlib/mpl-data/fonts/ttf/DejaVuSans*Oblique*",
        "matplotlib/mpl-data/fonts/ttf/DejaVuSerif*",
        "matplotlib/mpl-data/fonts/ttf/Humor*",
        "matplotlib/mpl-data/fonts/ttf/*STIX*",
        "matplotlib/mpl-data/fonts/ttf/cm*",
        "matplotlib/mpl-data/images/*",
        "matplotlib/mpl-data/sample_data/*",
        "matplotlib/mpl-data/stylelib/*",
        "matplotlib/sphinxext/*",
        "mpl_toolkits/ax*",
        "mpl_toolkits/mplot3d/[!_]*",
        "PIL/_webp.*",
        "PIL/_imagingft.*",
        "PIL/_imagingtk.*",
        "dateutil/zoneinfo/*.tar.gz",
    ),
    "python_calamine": (*_PACKAGING, "*.pyi", "*.data/*"),
    "chardet": _PACKAGING,
    "cramjam": (*_PACKAGING, "*.pyi"),
    "pandas": ("*.dist-info/RECORD", "*.pyi", "*.toml", "*.tpl", "pandas/io/clipboard/*"),
}
