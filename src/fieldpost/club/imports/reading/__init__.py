"""From a spreadsheet's bytes to rows of members and results. Nothing here knows Django."""
