"""Rule tables as CSV and XLSX files. docs/spreadsheets.md describes the cells."""
