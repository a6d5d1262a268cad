# PostgREST, where a request is one transaction. Tested against a stand-in written from its reference, and never against PostgREST.
key: [sku]
snapshot: true
ignore: [exported_at]
target:
  url: https://db.example.com
  auth: {bearer: POSTGREST}
  headers: {Prefer: resolution=merge-duplicates}
  upsert:
    method: POST
    path: /products?on_conflict=sku
    batch: 200
    item: '{"sku": key.sku, "name": record.name, "price": decimal(record.price)}'
    results: all-or-nothing
  delete: {method: DELETE, path: "/products?sku=eq.{sku}"}
