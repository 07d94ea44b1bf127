"""Judge an answer: accept every right one and no wrong one, and say why not."""

from fourfold.judging.api import check
from fourfold.judging.verdict import Reason, Verdict

__all__ = ["Reason", "Verdict", "check"]
