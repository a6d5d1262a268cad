# Salesforce's sObject Collections. Tested against a stand-in written from its reference, and never against Salesforce.
# Product2 needs an external id field Sku__c, and the connected app needs the client credentials flow.
key: [sku]
snapshot: true
ignore: [exported_at]
target:
  url: https://example.my.salesforce.com/services/data/v62.0
  auth:
    oauth2:
      token-url: https://example.my.salesforce.com/services/oauth2/token
      client-id: your-consumer-key
      secret: SALESFORCE
  concurrency: 2
  throttled: status == 403 && response[0].errorCode == "REQUEST_LIMIT_EXCEEDED"
  upsert:
    method: PATCH
    path: /composite/sobjects/Product2/Sku__c
    batch: 200
    item: |
      {"attributes": {"type": "Product2"}, "Sku__c": key.sku, "Name": record.name, "IsActive": true}
    body: '{"allOrNone": false, "records": items}'
    results: &results
      list: response
      retry: '!result.success && result.errors.exists(e, e.statusCode == "UNABLE_TO_LOCK_ROW")'
      failed: '!result.success'
      reason: result.errors[0].message
  # A batched delete needs Salesforce's own ids, so a product that leaves the export is deactivated.
  delete:
    method: PATCH
    path: /composite/sobjects/Product2/Sku__c
    batch: 200
    item: '{"attributes": {"type": "Product2"}, "Sku__c": key.sku, "IsActive": false}'
    body: '{"allOrNone": false, "records": items}'
    results: *results
