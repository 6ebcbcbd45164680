"""Results in sentences, for the report, the workbook, the terminal and the notebook alike."""
