"""A page grows with its source, and not with the product of two of its parts."""

import json

from sitegen.website.pages import pipeline
from sitegen.website.source_view import NUMBERED_LINES
from tests.support import PIPELINE
from tests.website.pages import broken_links, page_of

OPERATOR = """\
  - id: o{0}
    on: ticket.seen
    action: operator
    service: {{ instruction: x, schema: s{0}.json, emit: {{ writes: ticket.read }} }}
"""


def package(*schemas):
    text = PIPELINE + "".join(OPERATOR.format(number) for number in range(len(schemas)))
    files = {f"catalogue/p/s{number}.json": schema for number, schema in enumerate(schemas)}
    return {"catalogue/p/pipeline.yaml": text, **files}


def test_a_long_name_is_cut_short_where_it_is_only_mentioned(write, sitegen):
    name = "k" * 5_000
    rules = "".join(f"        - {{ as: s{n}, match: ticket.t{n} }}\n" for n in range(20))
    text = PIPELINE.replace("collect:\n", f"collect:\n{rules}").replace("ticket.seen", name)
    write({"catalogue/p.yaml": text})
    assert sitegen("build").exit_code == 0
    assert page_of("p.yaml").html.count(name) < 10
    assert broken_links("site") == []


def test_the_schemas_of_a_page_share_their_rows(write, sitegen, monkeypatch):
    monkeypatch.setattr(pipeline, "SCHEMA_ROWS", 6)
    write(package(*[json.dumps({"type": "object", "required": [*"abc"]})] * 3))
    sitegen("build")
    page = page_of("p")
    assert page.html.count('<tr style="--depth') == 4 + 2 + 1
    assert page.text.count("The rest is in the raw JSON") == 2


def test_later_files_get_fewer_line_numbers_and_lose_no_line(write, sitegen):
    write(package(b'{"description":' + b"\n" * NUMBERED_LINES + b'"the end"}'))
    sitegen("build")
    html = page_of("p").html
    assert html.count("<div id=F2L") == NUMBERED_LINES // 2
    assert html.count("the end") == 2


def test_a_flood_of_control_characters_is_not_all_spelt_out(write, sitegen):
    write({"catalogue/p.yaml": b"\x01" * 30_000})
    sitegen("build")
    html = page_of("p.yaml").html
    assert (html.count("<mark>"), html.count("\ufffd"), html.count("\x01")) == (10_000, 20_000, 0)
