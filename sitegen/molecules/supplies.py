"""Takes from the library all that a molecule will need, so that it can run without one."""

from dataclasses import replace

from sitegen.diagnostics import counted, quote
from sitegen.errors import Refusal
from sitegen.formulas.library import Library
from sitegen.formulas.proto import Proto, Step
from sitegen.molecules.molecule import Molecule


class Unsound(Refusal):
    """A formula has errors. They are printed with the refusal."""

    def __init__(self, proto: Proto, library: Library) -> None:
        self.root = library.root
        self.diagnostics = [each for each in proto.diagnostics if each.is_error]
        super().__init__(f"{quote(proto.name)} has {counted(len(self.diagnostics), 'error')}")


def sound(proto: Proto, library: Library) -> Proto:
    if not proto.valid:
        raise Unsound(proto, library)
    return proto


def runnable(proto: Proto, library: Library) -> Proto:
    if not sound(proto, library).is_runnable:
        hint = "apply it to a workflow with 'sitegen mol bond'"
        raise Refusal(f"{quote(proto.name)} is an {proto.type}, which has no steps to run", hint)
    return proto


def stocked(molecule: Molecule, library: Library) -> Molecule:
    """With each formula that it may bond, and each that those may."""

    def resolved(step: Step) -> Step:
        hook = step.on_complete
        # A name that held a variable can be looked up only now.
        if hook and hook.file is None and (file := library.find(hook.bond).file):
            return replace(step, on_complete=replace(hook, file=file))
        return step

    proto = replace(molecule.proto, steps=tuple(map(resolved, molecule.proto.steps)))
    bondable, unread = dict(molecule.bondable), [proto]
    while unread:
        for step in unread.pop().steps:
            file = step.on_complete and step.on_complete.file
            if file and file not in bondable:
                bondable[file] = runnable(library.cook(file), library)
                unread.append(bondable[file])
    return replace(molecule, proto=proto, bondable=bondable)
