"""Puzzles on paper: worksheets, cut-out cards and grids, as PDF."""

from fourfold.optional import needs_extra

with needs_extra("sheets"):
    from fourfold.sheets.cards import cards_pdf
    from fourfold.sheets.grid import grid_pdf
    from fourfold.sheets.worksheet import worksheet_pdf

__all__ = ["cards_pdf", "grid_pdf", "worksheet_pdf"]
