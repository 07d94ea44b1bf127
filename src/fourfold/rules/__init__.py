"""What a puzzle allows, and the numbers it is played with."""

from fourfold.rules.hands import Hand, as_hand, as_number, as_target, read_numbers, read_ranges
from fourfold.rules.model import PRESETS, Rules, as_rules, forbidden_kind

__all__ = [
    "PRESETS",
    "Hand",
    "Rules",
    "as_hand",
    "as_number",
    "as_rules",
    "as_target",
    "forbidden_kind",
    "read_numbers",
    "read_ranges",
]
