import click

from sitegen.cli.console import emit_json


@click.command("schema")
@click.argument("name", type=click.Choice(("pipeline", "formula", "settings")))
def command(name: str) -> None:
    """Print a JSON Schema, for completion and checks in an editor."""
    from sitegen.catalogue.editor_schemas import editor_schema

    emit_json(editor_schema(name))
