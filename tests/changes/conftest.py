import json

import pytest

from tests.support import write_files


@pytest.fixture
def diff(write, sitegen, tmp_path):
    """Compares `before` with the same files after `edits`, in which None deletes a file.

    Gives each change as `ref: code`, with a `!` if it is breaking, and keeps the whole report.
    """

    def compare(before, edits):
        after = {name: text for name, text in (before | edits).items() if text is not None}
        for folder, files in (("base", before), ("catalogue", after)):
            (tmp_path / folder).mkdir()
            write_files(tmp_path / folder, files)
        result = sitegen("diff", "base", "--format", "json", "--fail-on", "breaking")
        compare.report = report = json.loads(result.stdout)
        changes = [(e["ref"], each) for e in report["entries"] for each in e["changes"]]
        compare.messages = [each["message"] for _, each in changes]
        assert result.exit_code == any(each["breaking"] for _, each in changes)
        return [f"{ref}: {each['code']}{'!' * each['breaking']}" for ref, each in changes]

    return compare
