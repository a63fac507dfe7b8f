from sitegen.molecules.standing import Standing


def ready(run):
    return Standing.of(run).ready


def why(run, step):
    return "; ".join(hold.reason for hold in run.survey()[step])


def do(run, *steps):
    for step in steps:
        run.complete(step)
    return run
