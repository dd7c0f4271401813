"""Tables, the workbook and the pages, all made from a result alone."""
