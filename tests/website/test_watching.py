"""Whatever happens to the folders, a later save is still noticed."""

import asyncio
import os
import shutil
from pathlib import Path

import pytest

from sitegen.website.live.watching import changes_in
from tests.support import write_files

FILE = "catalogue/team/a.yaml"


def make_again():
    shutil.rmtree("catalogue")
    write_files(".", {FILE: ""})


def swap():
    os.rename("catalogue", "old")
    write_files(".", {FILE: ""})


def remove_links():
    for name in ("a-link", "z-link"):
        os.unlink(f"catalogue/{name}")


def name_a_file_in_latin_1():
    Path(os.fsdecode(b"catalogue/caf\xe9.txt")).touch()


async def until(batches, is_awaited):
    async with asyncio.timeout(20):
        while not is_awaited(await anext(batches)):
            pass


async def notices_a_save(upheaval=None):
    batches = changes_in(["catalogue"])
    assert await anext(batches) == set()
    if upheaval:
        upheaval()
        await until(batches, lambda batch: not batch)
    Path(FILE).write_text("saved")
    await until(batches, lambda batch: os.path.realpath(FILE) in batch)
    await batches.aclose()
    return True


@pytest.fixture(autouse=True)
def _catalogue(write):
    write({FILE: ""})
    for name in ("a-link", "z-link"):
        os.symlink("team", f"catalogue/{name}")


def test_a_save_in_a_folder_with_symlinks_to_it_is_reported_under_its_real_path():
    assert asyncio.run(notices_a_save())


@pytest.mark.parametrize("upheaval", [make_again, swap, remove_links, name_a_file_in_latin_1])
def test_the_watch_starts_over_when_it_is_lost(upheaval):
    assert asyncio.run(notices_a_save(upheaval))
