"""A graph as a picture: folded until it is small enough, laid out, and given shapes."""

from sitegen.website.diagram.drawing import Diagram, draw

__all__ = ["Diagram", "draw"]
