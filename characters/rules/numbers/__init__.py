"""The numbers on the sheet, each with its parts."""
