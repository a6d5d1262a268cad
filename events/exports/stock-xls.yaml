# Reads stock.xls, an Excel 97 workbook.
key: [sku]
snapshot: true
