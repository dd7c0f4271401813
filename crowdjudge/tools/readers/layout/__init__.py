"""From a sheet of text cells to cases and defects."""
