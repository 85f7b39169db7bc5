"""Guardia's marks, under the names by which they were released."""

from referee.rules._noting import MOST_COUNTED, NONE
from referee.rules.guardia.marks import Marks, after_mark

__all__ = ["MOST_COUNTED", "NONE", "Marks", "after_mark"]
