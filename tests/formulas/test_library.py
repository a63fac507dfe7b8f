import pytest

from sitegen.errors import Refusal
from sitegen.formulas.ordering import waves
from tests.formulas.support import TWICE, as_files, by_id, chain, found, needs, step
from tests.support import write_files

BASE = "formula: base\nsteps: [{id: %s}]"
CHILD = "formula: child\nextends: base"


@pytest.mark.parametrize(
    ("bases", "expected"),
    [
        (["a/b", "a/b/c", "a", ""], "a/b"),
        (["a/b/c/d", "a"], "a/b/c/d"),
        (["a/x", "z", ""], "a/x"),
        (["a/x", "a"], None),
        (["y", "z"], None),
    ],
)
def test_a_name_means_the_nearest_formula(shelve, bases, expected):
    files = {
        f"{folder}/any.formula.yaml".lstrip("/"): BASE % (folder or "root") for folder in bases
    }
    proto = shelve({**files, "a/b/child.formula.yaml": CHILD}).cook("a/b/child.formula.yaml")
    assert list(needs(proto)) == ([expected] if expected else [])
    assert found(proto) == ([] if expected else [("ambiguous-formula", "extends")])


def test_the_search_path_comes_last_and_in_order(shelve, tmp_path_factory):
    folders = [tmp_path_factory.mktemp(name) for name in ("empty", "first", "second")]
    write_files(folders[0], {".old/base.formula.yaml": BASE % "hidden"})
    write_files(folders[1], {".beads/formulas/base.formula.yaml": BASE % "first"})
    write_files(folders[2], {"base.formula.yaml": BASE % "second"})
    library = shelve({"child.formula.yaml": CHILD}, search_paths=[*map(str, folders)])
    proto = library.cook("child.formula.yaml")
    assert (list(needs(proto)), proto.references[0].found) == (["first"], "search path")


def test_the_search_stops_at_a_folder_that_cannot_be_listed(shelve, tmp_path_factory):
    gone, later = tmp_path_factory.mktemp("first") / "gone", tmp_path_factory.mktemp("later")
    write_files(later, {"base.formula.yaml": BASE % "later"})
    library = shelve({"child.formula.yaml": CHILD}, search_paths=[str(gone), str(later)])
    (diagnostic,) = library.cook("child.formula.yaml").diagnostics
    assert diagnostic.code == "unknown-formula"
    assert "gone' cannot be listed" in diagnostic.hint


def test_toml_shadows_json_which_shadows_yaml(shelve):
    files = {"b.formula.yaml": "formula: b", "b.formula.json": '{"formula": "b"}'}
    library = shelve(files | {"other.formula.toml": 'formula = "b"'})
    assert library.find("b").file == "other.formula.toml"
    assert [found(library.cook(file)) for file in files] == [[("shadowed-formula", "formula")]] * 2


def test_an_unparsable_parent_goes_by_its_file_and_is_reported_once(shelve):
    child = CHILD + "\nsteps: [{id: b, title: '{{v}}', needs: [inherited]}]"
    files = {"base.formula.toml": "formula = ", "child.formula.yaml": child}
    grandchild = {"last.formula.yaml": "formula: last\nextends: [child]"}
    library = shelve(files | grandchild)
    assert found(library.cook("child.formula.yaml")) == [("syntax", "extends")]
    (diagnostic,) = library.cook("last.formula.yaml").diagnostics
    assert (diagnostic.code, diagnostic.hint) == ("syntax", "fix it at base.formula.toml:1")


@pytest.mark.parametrize(
    ("steps", "code"),
    [
        ([step("b", "from-the-child")], "unknown-step"),
        ([step("b", "a", "c"), step("c", "b")], "dependency-cycle"),
        ([step("b", "a", blocks=["a"])], "dependency-cycle"),
    ],
)
def test_a_parent_that_is_broken_alone_is_reported_though_its_child_mends_it(meow, steps, code):
    main = {"extends": "middle", "steps": [step("from-the-child"), step("b")]}
    proto = meow(main, middle={"extends": "base", "steps": steps}, base={"steps": [step("a")]})
    assert found(proto) == [(code, "extends")]


def test_a_step_is_replaced_whole_and_in_place(meow):
    first = step("a", expand="twice", children=[])
    base = {"steps": [first, step("p", "a", children=[step("c")]), step("q", children=[step("d")])]}
    proto = meow({"extends": "base", "steps": [step("d"), step("p"), step("a")]}, base=base)
    assert [(x.id, x.parent, x.needs) for x in proto.steps] == [
        ("a", None, ()), ("p", None, ()), ("q", None, ()), ("d", "q", ()),
    ]  # fmt: skip


@pytest.mark.parametrize("parents", [["plain", "changed"], ["changed", "plain"]])
def test_of_two_parents_the_later_version_of_a_step_and_the_first_variable_win(meow, parents):
    proto = meow(
        {"extends": parents},
        base={"steps": [step("a", children=[step("c")])]},
        plain={"extends": "base", "vars": {"v": "plain"}},
        changed={
            "extends": "base",
            "vars": {"v": "changed"},
            "steps": [{"id": "a", "title": "new"}],
        },
    )
    assert [each.title for each in proto.steps] == ["new"]
    assert (proto.vars["v"].default, found(proto)) == (parents[0], [])


def test_unrelated_parents_may_not_share_a_step(meow):
    proto = meow({"extends": ["x", "y"]}, x={"steps": [step("a")]}, y={"steps": [step("a")]})
    assert found(proto) == [("duplicate-id", "extends[1]")]


def test_a_cycle_of_formulas_is_reported_in_each_and_spelt_out(shelve):
    ring = as_files("yaml", a={"extends": "b"}, b={"extends": "a"}, c={"extends": "a"})
    protos = [*map(shelve(ring).cook, ring)]
    assert [found(each) for each in protos] == [[("extends-cycle", "extends")]] * 3
    assert protos[1].diagnostics[0].message.endswith("'b' -> 'a' -> 'b'")


def test_a_template_is_checked_alone_without_a_host(meow):
    steps = [
        step("{target}.a", "host-step", description="{{host}}"),
        step("{target}.b", "{target}.c"),
    ]
    proto = meow({"type": "expansion", "template": steps})
    assert (found(proto), proto.steps) == ([("unknown-step", "template[1].needs[0]")], ())


def test_the_host_is_warned_of_a_templates_undeclared_variable(meow):
    uses = {"type": "expansion", "template": [step("{target}.x", description="{{v}}")]}
    (diagnostic,) = meow({"steps": [step("a", expand="uses")]}, uses=uses).diagnostics
    assert (diagnostic.code, diagnostic.file) == ("undeclared-variable", "main.formula.yaml")
    assert "uses.formula.yaml:" in diagnostic.message


@pytest.fixture
def family(shelve):
    after = ["scan", {"gate": {"condition": "scan.ok"}}]
    gate = {"gate": {"before": "b", "condition": "a.ok"}}
    hook = {"for_each": "output.all", "bond": "base"}
    return shelve(
        as_files(
            "yaml",
            twice=TWICE,
            audit={"type": "aspect", "pointcuts": ["a*"], "advice": {"after": after}},
            base={"steps": chain("a", "b"), "compose": [gate]},
            main={"extends": "base", "steps": [step("c", expand="twice", on_complete=hook)]},
        )
    )


def test_a_library_knows_what_uses_and_is_read_for_each_formula(family):
    users = family.used_by("base.formula.yaml")
    assert [(x.origin.file, x.relation) for x in users] == [
        ("main.formula.yaml", "extends"), ("main.formula.yaml", "bond"),
    ]  # fmt: skip
    assert family.files_read("main.formula.yaml") == (
        "main.formula.yaml", "base.formula.yaml", "twice.formula.yaml",
    )  # fmt: skip
    assert by_id(family.cook("main.formula.yaml"))["c.two"].on_complete.file == "base.formula.yaml"


def test_an_expansion_or_aspect_is_demonstrated_on_a_sample(family):
    shown = family.demonstration("audit.formula.yaml")
    assert list(needs(shown.before)) == ["(earlier)", "target", "(later)"]
    assert (needs(shown.after)["(later)"], shown.pointcuts) == (["target-scan"], ("a*",))
    assert needs(family.demonstration("twice.formula.yaml").after)["(later)"] == ["target.two"]
    assert family.demonstration("base.formula.yaml") is None


def test_an_expansion_or_aspect_applies_to_a_cooked_proto(family):
    base = family.cook("base.formula.yaml")
    expanded = family.apply(base, "twice.formula.yaml", "a")
    advised = family.apply(expanded, "audit.formula.yaml")
    assert list(needs(advised)) == ["a.one", "a.one-scan", "a.two", "a.two-scan", "b"]
    assert [x.condition.steps for x in by_id(advised)["b"].gates] == [("a.two",), ("a.two-scan",)]
    with pytest.raises(Refusal, match="neither an aspect nor an expansion"):
        family.apply(base, "main.formula.yaml")


def test_waves_start_a_parent_with_its_children_and_leave_out_a_cycle(meow):
    nest = step("p", "a", children=chain("x", "y"))
    proto = meow({"steps": [step("a"), nest, step("z", "p"), step("m", "n"), step("n", "m")]})
    assert [[x.id for x in wave] for wave in waves(proto)] == [["a"], ["p", "x"], ["y"], ["z"]]


def test_a_formula_is_used_only_by_those_whose_name_leads_to_it(shelve):
    files = {f"{at}/base.formula.yaml": BASE % "base" for at in "ab"}
    shelf = shelve(files | {"a/child.formula.yaml": CHILD})
    assert [x.origin.file for x in shelf.used_by("a/base.formula.yaml")] == ["a/child.formula.yaml"]
    assert shelf.used_by("b/base.formula.yaml") == ()
