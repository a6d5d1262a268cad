# A plain REST API, one request per record. Tested against json-server.
key: [sku]
snapshot: true
ignore: [exported_at]
target:
  url: http://127.0.0.1:3000
  rate: 50/s
  upsert:
    method: PUT
    path: /products/{sku}
    item: '{"id": key.sku, "title": record.name, "price": decimal(record.price)}'
  create: {method: POST, path: /products}   # when the PUT answers 404
  delete: {method: DELETE, path: "/products/{sku}"}
