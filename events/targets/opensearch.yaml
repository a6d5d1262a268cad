# OpenSearch's bulk API, which answers 200 and lists what it refused. Tested against OpenSearch 2.19.
key: [sku]
snapshot: true
ignore: [exported_at]
target:
  url: https://search.example.com
  auth: {basic: OPENSEARCH}
  upsert:
    method: POST
    path: /products/_bulk
    batch: 200
    encoding: ndjson
    item: |
      [{"index": {"_id": key.sku}},
       {"name": record.name, "price": decimal(record.price), "stock": record.stock}]
    results:
      list: response.items
      retry: result.index.status == 429 || result.index.status == 503
      failed: result.index.status >= 300
      reason: result.index.error.reason
  delete:
    method: POST
    path: /products/_bulk
    batch: 200
    encoding: ndjson
    item: '{"delete": {"_id": key.sku}}'
    results:
      list: response.items
      retry: result.delete.status == 429 || result.delete.status == 503
      failed: result.delete.status >= 300 && result.delete.status != 404
      reason: result.delete.error.reason
