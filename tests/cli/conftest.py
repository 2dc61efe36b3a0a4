import json

import pytest
from click.testing import CliRunner

from linclass.cli import main


class Terminal:
    def __call__(self, *arguments, stdin=None, status=0):
        result = CliRunner().invoke(
            main, [str(it) for it in arguments], input=stdin, catch_exceptions=False, color=False
        )
        assert result.exit_code == status, result.output
        return result

    def json(self, *arguments, stdin=None):
        return json.loads(
            self(*arguments, "--json", stdin=stdin).stdout, parse_constant=pytest.fail
        )

    def error(self, *arguments, stdin=None):
        result = self(*arguments, stdin=stdin, status=2)
        assert result.stdout == ""
        return result.stderr


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return Terminal()
