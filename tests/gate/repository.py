"""Scratch git repositories that owe nothing to the configuration of whoever runs the tests."""

import os
import subprocess

GIT_ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_AUTHOR_NAME": "Test",
    "GIT_AUTHOR_EMAIL": "test@example.org",
    "GIT_COMMITTER_NAME": "Test",
    "GIT_COMMITTER_EMAIL": "test@example.org",
}


def environment(**extra):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("GIT_", "GITHUB_"))}
    return {**inherited, **GIT_ENVIRONMENT, **{key: str(value) for key, value in extra.items()}}


def git(*arguments, cwd=None):
    done = subprocess.run(
        ["git", *map(str, arguments)], cwd=cwd, env=environment(), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def commit(cwd="."):
    """Commits everything, in a new repository if there is none, and returns the commit."""
    git("init", "--initial-branch=main", cwd=cwd)
    git("add", "--all", cwd=cwd)
    git("commit", "--allow-empty", "--message", "Change", cwd=cwd)
    return git("rev-parse", "HEAD", cwd=cwd)
