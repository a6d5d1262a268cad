key: [sku]
snapshot: true      # a product that leaves the export is deleted
input:
  skip-first: 1     # STOCK and the date
  trailer: '^END'   # an export that is still being written lacks it
  columns:
    - {name: sku, width: 8}
    - {name: name, width: 20}
    - {name: qty, width: 5}
