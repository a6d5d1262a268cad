key: [sku]
snapshot: true      # a product that leaves the export is deleted
input:
  skip-first: 1     # STOCK and the date
  trailer: '^END'   # an export that is still being written lacks it
  columns:
    - {name: sku, width: 8}
    - {name: name, width: 20}
    - {name: qty, width: 5}
target:
  url: https://shop.example.com
  auth: {bearer: SHOP}
  rate: 50/s
  upsert: {method: PUT, path: "/stock/{sku}", item: '{"name": record.name, "qty": int(record.qty)}'}
  delete: {method: DELETE, path: "/stock/{sku}"}
