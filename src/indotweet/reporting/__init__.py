"""All of `report`: its analysis, its findings, its page and its workbook."""
