views:
  ttl: {key: [SKU], fields: [Name], ttl: 1s}
  window: {dedupe: {by: [SKU, 'Depot, Bay'], window: 1s}}
