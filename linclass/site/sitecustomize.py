"""Goes into the page's standard library, where Python runs it early in its start."""

import gc
import zipimport

# Starting makes little garbage. The worker turns the collector on once linclass is imported.
gc.disable()


def _filename(importer: zipimport.zipimporter, fullname: str) -> str:
    """zipimport's own answer costs unpacking the whole module, which importing then does again.

    The archive holds nothing but bytecode, so the name is enough.
    """
    ending = "/__init__.pyc" if importer.is_package(fullname) else ".pyc"
    return f"{importer.archive}/{importer.prefix}{fullname.rpartition('.')[2]}{ending}"


zipimport.zipimporter.get_filename = _filename  # type: ignore[assignment]
