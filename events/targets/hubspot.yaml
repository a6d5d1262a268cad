# HubSpot's batch upsert. Tested against a stand-in written from its reference, and never against HubSpot.
# The secret is a private app's token. Products need a property of your own, called discontinued.
key: [sku]
snapshot: true
ignore: [exported_at]
target:
  url: https://api.hubapi.com
  auth: {bearer: HUBSPOT}
  rate: 9/s
  throttled: status == 423 || status == 477
  upsert:
    method: POST
    path: /crm/v3/objects/products/batch/upsert
    batch: 100
    item: |
      {"id": key.sku, "idProperty": "hs_sku", "objectWriteTraceId": key.sku,
       "properties": {"name": record.name, "price": record.price, "discontinued": "false"}}
    body: '{"inputs": items}'
    # A 207 lists only the failures, in no order, and one error may be about several records.
    results: &results
      list: |
        response.status != "COMPLETE" ? dyn(null) : response.?errors.orValue([])
          .map(e, e.context.objectWriteTraceId.map(sku, {"sku": sku, "message": e.message})).flatten()
      key: result.sku
      reason: result.message
  # Archiving needs HubSpot's own ids, so a product that leaves the export is flagged.
  delete:
    method: POST
    path: /crm/v3/objects/products/batch/upsert
    batch: 100
    item: |
      {"id": key.sku, "idProperty": "hs_sku", "objectWriteTraceId": key.sku,
       "properties": {"discontinued": "true"}}
    body: '{"inputs": items}'
    results: *results
