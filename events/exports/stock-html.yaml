# Reads stock.html, an HTML table. It may just as well be named .xls.
key: [sku]
snapshot: true
