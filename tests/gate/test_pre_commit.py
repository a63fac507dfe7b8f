import subprocess
import sys

from tests.gate.repository import commit, environment, git


def test_the_hook_fails_a_commit_that_only_deletes_a_schema(
    write, sitegen, release, offline, tmp_path_factory
):
    sitegen("init")
    commit()
    git("rm", "catalogue/ticket-triage/schemas/routing.schema.json")
    done = subprocess.run(
        [sys.executable, "-m", "pre_commit", "try-repo", release, "sitegen"],
        env=environment(PRE_COMMIT_HOME=tmp_path_factory.mktemp("pre-commit"), **offline),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1, done.stdout + done.stderr
    assert "error[unreadable-file]: cannot read 'routing.schema.json'" in done.stdout
