"""Small tables that raise questions, for the tests of the doors."""

TABLE = "age,trust,hope,outcome\n" + "".join(
    f"{20 + row},{1 + row % 5 if row % 9 else -8},{1 + row * 3 // 2 % 5 if row % 11 else -8},"
    f"{'yes' if row * row % 7 < 2 else 'no'}\n"
    for row in range(60)
)
"""Is -8 missing, in "trust" and in "hope"?"""
MISSING = {"missing": {"trust": ["-8"], "hope": ["-8"]}}
"""The first answers."""

_HEADER, *_ROWS = TABLE.splitlines()
IN_GBK = "\n".join([f"{_HEADER},test", *(f"{row},阴性" for row in _ROWS)]).encode("gbk")
"""The reader asks too: Windows-1252 or GBK?"""
