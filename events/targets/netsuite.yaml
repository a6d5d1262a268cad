# NetSuite's REST records, by external id. Tested against a stand-in written from its reference, and never against NetSuite.
# The secret is an access token that you obtain: NetSuite's client credentials flow needs a signed assertion.
key: [sku]
snapshot: true
ignore: [exported_at]
target:
  url: https://1234567.suitetalk.api.netsuite.com/services/rest/record/v1
  auth: {bearer: NETSUITE}
  concurrency: 2   # the account's limit is shared by all its integrations
  upsert:
    method: PUT
    path: /inventoryItem/eid:{sku}
    item: '{"itemId": key.sku, "displayName": record.name, "cost": decimal(record.price)}'
  delete: {method: DELETE, path: "/inventoryItem/eid:{sku}"}
