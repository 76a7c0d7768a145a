"""Reading and writing CSV and XLSX files, and the cells that any table has."""
