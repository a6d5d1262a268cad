# Reads stock.2003.xml, a workbook in SpreadsheetML 2003. It may just as well be named .xls.
key: [sku]
snapshot: true
