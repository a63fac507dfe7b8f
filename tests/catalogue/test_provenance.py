import os
from pathlib import Path

import pytest

from sitegen import load_catalogue
from tests.catalogue.runs import PRIVATE, RUN, run_files, template_files
from tests.support import PIPELINE, read_files

LOG, METADATA = f"catalogue/runs/{RUN}.jsonl", f"catalogue/runs/{RUN}.meta.json"
TEMPLATE = "catalogue/templates/triage/pipeline.yaml"
# Of PIPELINE. Sidecars store it, so no release may compute another.
DIGEST = "4a485fa213a25892124d5ef2e9636cb6e7cb96e2a84196ed6237d4f2e7fee1cc"


def judged():
    entry = load_catalogue()[-1]
    return entry.provenance.status, [each.code for each in entry.diagnostics]


def test_the_status_falls_as_the_evidence_goes(write):
    write(template_files() | run_files())
    assert judged() == ("verified", [])
    os.unlink(LOG)
    assert judged() == ("attested", [])
    os.unlink(METADATA)
    assert judged() == ("unverified", ["provenance-unverified"])
    os.unlink("catalogue/templates/triage/template.json")
    assert judged() == ("missing", ["provenance-missing"])


@pytest.mark.parametrize(
    "change",
    [
        {"status": "defect"},
        {"pipelineRef": "drafts/other"},
        {"pipelineId": "other"},
        {"finishedAt": "2026-07-15T07:30:00-01:00"},
        {"id": "another"},
        {"status": 3},
    ],
)
def test_metadata_that_disagrees_contradicts(write, change):
    write(template_files() | run_files(**change))
    assert judged() == ("contradicted", ["provenance-contradicted"])


@pytest.mark.parametrize(
    "change", [{"sourceRun": "../../secret"}, {"promotedAt": "yesterday"}, {"promotedFrom": 3}]
)
def test_a_malformed_sidecar_is_as_good_as_none(write, change):
    write(template_files(**change) | run_files())
    assert judged() == ("missing", ["provenance-missing"])


def test_an_edit_after_the_run_is_named_by_record_field_and_line(write):
    write(template_files() | run_files())
    write({TEMPLATE: PIPELINE.replace("ticket.acknowledged", "ticket.paid")})
    [found] = load_catalogue()[-1].diagnostics
    assert (found.file, found.line, found.path) == (TEMPLATE[10:], 13, "descriptors[0].writes")
    assert "descriptor 'ack' has changed since the run: actionConfig.writes" in found.message


def test_a_stored_digest_holds_through_reformatting_and_shows_an_edit_without_a_log(write):
    write(template_files(digest=DIGEST))
    write({TEMPLATE: f"---\n# a remark\n{PIPELINE}".replace("\n", "\r\n").encode("utf-16")})
    assert judged() == ("unverified", ["provenance-unverified"])
    write({TEMPLATE: PIPELINE.replace("id: body", "id: text")})
    assert judged() == ("contradicted", ["provenance-contradicted"])


def test_an_unfinished_run_is_a_warning(write):
    write(template_files() | run_files(failures=2))
    assert judged() == ("verified", ["provenance-unfinished"])


@pytest.mark.parametrize(
    ("required", "codes"), [("attested", []), ("verified", ["provenance-insufficient"])]
)
def test_the_settings_can_require_a_status(write, required, codes):
    write(
        template_files()
        | run_files()
        | {"catalogue/sitegen.toml": f'require_provenance = "{required}"'}
    )
    os.unlink(LOG)
    assert judged() == ("attested", codes)


def test_an_excerpt_does_not_stand_in_for_the_records_that_were_asked_for(write):
    write(template_files() | run_files() | {"machine/other.jsonl": ""})
    assert load_catalogue(runs="machine")[-1].provenance.status == "unverified"
    write({f"machine/{RUN}.meta.json": Path(METADATA).read_text()})
    assert load_catalogue(runs="machine")[-1].provenance.status == "attested"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"offset"', '"emittedBy": null, "offset"'),
        ('"overwrite"', '"latest"'),
        ("\n", "\r\n\r\n"),
        ('"domain.fact"', '"sys.knot.defined", "emittedBy": "op"'),
        (', "offset": 2}\n', ""),
        ('"failures": 0', '"failures": 0.0'),
    ],
)
def test_a_run_verifies_however_its_machine_spells_it(write, old, new):
    respelt = {name: text.replace(old, new) for name, text in run_files().items()}
    assert respelt != run_files()
    write(template_files() | {name: text.encode() for name, text in respelt.items()})
    assert judged() == ("verified", [])


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ('{"ki\n', "line 2 of the log is not one JSON record"),
        ("\n" * 2000, "the log opens with over 1,000 blank lines"),
    ],
    ids=["torn", "blank"],
)
def test_a_damaged_log_is_blamed_and_not_the_template(write, damage, message):
    write(template_files() | run_files())
    Path(LOG).write_text(run_files()[LOG].replace("\n", f"\n{damage}", 1))
    [found] = load_catalogue()[-1].diagnostics
    assert (found.code, found.message) == ("provenance-contradicted", message)


def test_damaged_metadata_is_named_by_its_line_and_not_quoted(write):
    write(template_files() | run_files() | {METADATA: f'{{\n"key": {PRIVATE}}}'})
    [found] = load_catalogue()[-1].diagnostics
    assert found.message == f"'{RUN}.meta.json' is not valid JSON, at line 2"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_records_that_were_saved_on_windows_verify(write, encoding):
    write({name: text.encode(encoding) for name, text in (template_files() | run_files()).items()})
    assert judged() == ("verified", [])


def test_only_the_opening_of_a_huge_log_is_read(write):
    write(template_files() | run_files())
    os.truncate(LOG, 2**36)
    assert judged() == ("verified", [])


@pytest.mark.parametrize("output_format", ["text", "json", "github", "sarif"])
def test_nothing_private_reaches_the_site_or_a_report(write, sitegen, output_format):
    write(template_files() | run_files(status="defect", defect=PRIVATE, pipelineRef=PRIVATE))
    write({"catalogue/README.md": f"[log](runs/{RUN}.jsonl) ![log](runs/{RUN}.jsonl)"})
    Path(LOG).write_text(f'{{"kind": "{PRIVATE}\n')
    result = sitegen("build", "--format", output_format)
    assert (result.exit_code, PRIVATE in result.output) == (1, False)
    assert not any(PRIVATE.encode() in content for content in read_files("site").values())
